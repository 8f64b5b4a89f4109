#include "tests/oracle/lab.h"

namespace twinlight::test {

Lab::Lab() {
    std::filesystem::copy(source_dir() / "tests/oracle/data/ball.toml", path());
    std::filesystem::copy(source_dir() / "gpu/shaders", path() / "edited", std::filesystem::copy_options::recursive);
}

void Lab::plant(const std::string& pass, const std::string& code) const {
    const std::string file = "edited/" + pass + ".comp";
    edit(file, "void run(ivec2 pixel) {", "void work(ivec2 pixel) {");
    write(file, read(file) + "void run(ivec2 pixel) {\n    work(pixel);\n    " + code + "\n}\n");
}

void Lab::plant_for_scene(const std::string& name, const std::string& code) {
    const std::string width = std::to_string(next_width_++);
    write(name, read("ball.toml"));
    edit(name, "size = [32,", "size = [" + width + ',');
    if (read("edited/tone_map.comp").find("work(pixel);") == std::string::npos) plant("tone_map", "");
    edit("edited/tone_map.comp", "work(pixel);\n",
         "work(pixel);\n    if (pass.display.width == " + width + "u) { " + code + " }\n");
}

nlohmann::json Lab::json(const std::filesystem::path& name) const { return nlohmann::json::parse(read(name)); }

}  // namespace twinlight::test
