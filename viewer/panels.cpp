#include "viewer/panels.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "common/scene/setting_choices.h"

namespace twinlight {
namespace {

constexpr float kPanelWidth = 360;
constexpr float kControlWidth = 150;
constexpr float kMostMessageShare = 0.45f;
constexpr ImGuiWindowFlags kFixedPane =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

constexpr const char* kHelp =
    "Drag      orbit, or look around\n"
    "Right     look around\n"
    "Middle    pan\n"
    "Wheel     closer and farther\n"
    "W A S D   fly; Q E down and up\n"
    "Click     explain the pixel\n"
    "[ ]       other buffer\n"
    ", .       other channel\n"
    "Arrows    a frame back or on\n"
    "Escape    clear the message, then quit";

ImVec2 to_imgui(Float2 v) { return {v.x, v.y}; }

void text(const std::string& line) { ImGui::TextUnformatted(line.c_str()); }

bool section(const char* title, bool open = true) {
    return ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

/// True if the user picked one of `names` for `value`.
bool choose(const std::string& label, std::string& value, const auto& names) {
    if (!ImGui::BeginCombo(label.c_str(), value.c_str(), ImGuiComboFlags_HeightLargest)) return false;
    bool picked = false;
    for (const std::string_view name : names) {
        if (!ImGui::Selectable(std::string(name).c_str(), name == value)) continue;
        value = name;
        picked = true;
    }
    ImGui::EndCombo();
    return picked;
}

void draw_actions(Session& session) {
    const auto button = [&](const char* label, void (Session::*action)()) {
        if (ImGui::Button(label, {(kPanelWidth - 40) / 2, 0})) session.attempt([&] { (session.*action)(); });
    };
    button("Verify frame (V)", &Session::verify);
    ImGui::SameLine();
    button("Save capture (X)", &Session::save_capture);
    button("Screenshot (P)", &Session::save_screenshot);
    ImGui::SameLine();
    button("Save camera (K)", &Session::save_camera);
}

void draw_time_and_camera(Session& session, Layout& layout) {
    Choices& choices = session.choices;
    ImGui::Checkbox("Play (Space)", &choices.playing);
    ImGui::SameLine();
    const double start = 0;
    const double end = session.duration_s();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &choices.time, &start, &end, "%.3f s"))
        session.disturb(true);
    ImGui::Checkbox("Fly (F)", &layout.flying);
    ImGui::SameLine();
    if (bool follows = !choices.camera; ImGui::Checkbox("The scene's camera (C)", &follows)) {
        session.take_camera();
        if (follows) choices.camera.reset();
    }
}

void draw_view(Session& session, Layout& layout, bool fixed_size) {
    Choices& choices = session.choices;
    if (std::string channel = choices.channel.empty() ? std::string(kLitChannel) : choices.channel;
        choose("channel", channel, channel_names())) {
        choices.channel = channel;
        session.disturb();
    }
    bool changed = choose("buffer", choices.buffer, session.buffer_names());
    const uint channels = session.shown().format != nullptr ? session.shown().format->channels : 1;
    changed |= ImGui::SliderInt("component", &choices.preview.component, -1, static_cast<int>(channels) - 1,
                                choices.preview.component < 0 ? "all" : "%d", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    changed |= ImGui::Checkbox("fit", &choices.preview.fit);
    if (changed) session.attempt([&] { session.refresh(); });
    if (!fixed_size)
        ImGui::SliderInt("resolution", &layout.resolution_percent, 10, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp);
}

bool draw_setting(Override& setting) {
    const auto names = setting_choices(setting.key);
    if (names.empty())
        return ImGui::InputText(setting.key.c_str(), &setting.value, ImGuiInputTextFlags_EnterReturnsTrue);
    if (names.front() != "false") return choose(setting.key, setting.value, names);
    bool on = setting.value == "true";
    const bool changed = ImGui::Checkbox(setting.key.c_str(), &on);
    setting.value = names.at(on ? 1 : 0);
    return changed;
}

void draw_settings(Session& session) {
    RenderOptions options = session.renderer().scene().render;
    bool changed = choose("profile", options.profile, profile_names());
    changed |=
        ImGui::DragFloat("exposure", &options.exposure, 0.02f, -40, 40, "%.2f stops", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    changed |= ImGui::Checkbox("auto", &options.auto_exposure);
    if (ImGui::TreeNode("overrides", "%zu override(s)", options.settings.size())) {
        for (Override& setting : list_settings(session.renderer().edit().settings())) {
            if (!draw_setting(setting)) continue;
            std::erase_if(options.settings, [&](const Override& earlier) { return earlier.key == setting.key; });
            options.settings.push_back(setting);
            changed = true;
        }
        if (ImGui::Button("Back to the profile")) {
            options.settings.clear();
            changed = true;
        }
        ImGui::TreePop();
    }
    if (changed) session.attempt([&] { session.set_render_options(options); });
    for (const std::string& note : session.report().notes) ImGui::TextWrapped("Note: %s", note.c_str());
}

void draw_times(Session& session) {
    const FrameReport& report = session.report();
    text(fmt::format("{}x{}: {:.2f} ms, planner {:.2f} ms, {:.0f} MB", session.choices.size.x, session.choices.size.y,
                     report.frame_ms, report.planner_ms, static_cast<double>(session.renderer().memory_bytes()) / 1e6));
    if (ImGui::Checkbox("Time each pass (they cannot overlap then)", &session.choices.time_passes)) session.disturb();
    for (const auto& [name, milliseconds] : report.passes) {
        ImGui::ProgressBar(static_cast<float>(milliseconds / std::max(report.frame_ms, 1e-9)),
                           {80, ImGui::GetFontSize()}, "");
        ImGui::SameLine();
        text(fmt::format("{:8.3f} {}", milliseconds, name));
    }
}

void draw_controls(Session& session, Layout& layout, bool fixed_size) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({kPanelWidth, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("controls", nullptr, kFixedPane);
    ImGui::PushItemWidth(kControlWidth);
    draw_actions(session);
    draw_time_and_camera(session, layout);
    if (section("View")) draw_view(session, layout, fixed_size);
    if (section("Settings")) draw_settings(session);
    if (section("Mouse and keys", false)) text(kHelp);
    if (section("Times")) {
        ImGui::TextWrapped("%s", session.renderer().device_name().c_str());
        draw_times(session);
    }
    ImGui::PopItemWidth();
    ImGui::End();
}

void draw_picture(const Session& session, Layout& layout, void* picture) {
    const Preview& preview = session.preview();
    if (preview.colors.empty()) return;
    const Float2 texels(preview.size);
    const Float2 size = texels * std::min(layout.stage.size.x / texels.x, layout.stage.size.y / texels.y);
    layout.picture = {layout.stage.low + (layout.stage.size - size) * 0.5f, size};
    ImGui::GetBackgroundDrawList()->AddImage(picture, to_imgui(layout.picture.low),
                                             to_imgui(layout.picture.low + size));

    const Float2 cursor(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
    if (ImGui::GetIO().WantCaptureMouse || !layout.picture.holds(cursor)) return;
    const Texels& shown = session.shown();
    const std::size_t index = preview.index_at(Uint2(layout.picture.fraction(cursor) * texels));
    if (index >= shown.count()) return;
    const std::string line = fmt::format("{},{}: {}", index % shown.width, index / shown.width,
                                         describe_texel(*shown.format, shown.texel(index)));
    const float wrap = layout.stage.size.x - 16;
    const ImVec2 extent = ImGui::CalcTextSize(line.c_str(), nullptr, false, wrap);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(layout.stage.low), to_imgui(layout.stage.low + Float2(extent.x, extent.y) + 8.0f),
                       0xc0000000u);
    list.AddText(nullptr, 0, to_imgui(layout.stage.low + 4.0f), 0xffffffffu, line.c_str(), nullptr, wrap);
}

void draw_messages(const Session& session, Layout& layout) {
    layout.messages = {};
    const std::string message = session.file_errors() + session.notice.text;
    if (message.empty()) return;
    const Rectangle& stage = layout.stage;
    const float height = std::min(ImGui::CalcTextSize(message.c_str()).y + 32, stage.size.y * kMostMessageShare);
    layout.messages = {{stage.low.x, stage.size.y - height}, {stage.size.x, height}};
    ImGui::SetNextWindowPos(to_imgui(layout.messages.low));
    ImGui::SetNextWindowSize(to_imgui(layout.messages.size));
    const bool bad = session.notice.bad || !session.file_errors().empty();
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          bad ? ImVec4(0.35f, 0.03f, 0.03f, 0.95f) : ImVec4(0.05f, 0.05f, 0.06f, 0.92f));
    ImGui::Begin("messages", nullptr,
                 kFixedPane | ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoFocusOnAppearing);
    text(message);
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace

bool Rectangle::holds(Float2 point) const {
    const Float2 inside = fraction(point);
    return inside.x >= 0 && inside.x < 1 && inside.y >= 0 && inside.y < 1;
}

void draw_panels(Session& session, Layout& layout, void* picture, bool fixed_size) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    layout.stage = {{kPanelWidth, 0}, {std::max(window.x - kPanelWidth, 1.0f), std::max(window.y, 1.0f)}};
    draw_controls(session, layout, fixed_size);
    draw_picture(session, layout, picture);
    draw_messages(session, layout);
    layout.menu_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    layout.typing = ImGui::GetIO().WantTextInput;
}

}  // namespace twinlight
