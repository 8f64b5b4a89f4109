// Builds the page from `report`. Everything that comes from a scene is put in as text.

const PANE_ASPECT = 9 / 16;
const TALLEST_PANE = 560;
const MOST_CHANNELS_LISTED = 12;

function instantiate(template) {
  return document.getElementById(template).content.firstElementChild.cloneNode(true);
}

function paint({ width, height, indexAt }, colourOf) {
  const image = new ImageData(width, height);
  for (let y = 0, byte = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x, byte += 4) {
      const index = indexAt(x, y);
      if (index >= 0) image.data.set([...colourOf(index), 1].map((part) => part * 255), byte);
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

// One buffer or picture: its sides, their heat map, and the numbers under the cursor.
class Viewer {
  constructor(view, sides) {
    Object.assign(this, { view, sides, mode: 'sides', flipped: 0, root: instantiate('view') });
    const [a, b] = sides;
    this.paired = b !== undefined && a.width === b.width && a.height === b.height;
    this.channelCount = Math.min(...sides.map((side) => side.channels.length));
    this.sameFormat = this.paired && a.channels[0].type === b.channels[0].type;
    this.readings = readingsFor(view.buffer ?? '', a, report.cluster_grid);
    this.find('h3').textContent = view.title;
    this.find('.note').textContent = view.note ?? '';
    this.find('.modes').hidden = !this.paired;
    this.find('.command').hidden = !view.command;
    this.find('.reading').append(...this.readings.map((reading) => new Option(reading.name)));
    this.panes = Array.from({ length: sides.length + (this.paired ? 1 : 0) }, () => this.addPane());
    this.connectControls();
    this.changeReading();
    new ResizeObserver(() => this.draw()).observe(this.find('.panes'));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get reading() {
    return this.readings[this.find('.reading').selectedIndex];
  }

  connectControls() {
    for (const button of this.find('.modes').children) {
      button.onclick = () => {
        if (this.mode === 'flip' && button.value === 'flip') this.flipped = 1 - this.flipped;
        this.mode = button.value;
        this.draw();
      };
    }
    this.find('.reading').onchange = () => this.changeReading();
    this.find('.exposure').oninput = () => this.paintSides();
    this.find('.wipe').oninput = () => this.draw();
    this.find('.zoom').oninput = () => {
      this.centre = this.picked.map((part) => part + 0.5);
      this.draw();
    };
    this.find('.command button').onclick = () => {
      getSelection().selectAllChildren(this.find('.command code'));
      navigator.clipboard?.writeText(this.find('.command code').textContent);
    };
  }

  addPane() {
    const pane = this.find('.panes').appendChild(instantiate('pane'));
    const canvas = pane.querySelector('canvas');
    const placeOf = (event) => {
      const { left, top, scale } = this.placement(canvas);
      const box = canvas.getBoundingClientRect();
      return [event.clientX - box.left - left, event.clientY - box.top - top].map((part) => part / scale);
    };
    let travelled = 0;
    canvas.onpointerdown = () => (travelled = 0);
    canvas.onpointermove = (event) => {
      if (event.buttons !== 0) {
        const { scale } = this.placement(canvas);
        travelled += Math.hypot(event.movementX, event.movementY);
        this.centre = [this.centre[0] - event.movementX / scale, this.centre[1] - event.movementY / scale];
        this.draw();
      }
      this.readOut(placeOf(event).map(Math.floor));
    };
    canvas.onpointerleave = () => this.readOut(this.picked);
    canvas.onclick = (event) => travelled < 4 && this.pick(placeOf(event).map(Math.floor));
    canvas.onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      this.pick(this.picked.map((part, axis) => part + step[axis]));
    };
    canvas.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const before = placeOf(event);
      this.find('.zoom').valueAsNumber -= Math.sign(event.deltaY) * 0.3;
      this.centre = placeOf(event).map((after, axis) => this.centre[axis] + before[axis] - after);
      this.draw();
    };
    return pane;
  }

  changeReading() {
    const first = this.sides[0];
    const layout = (this.layout = this.reading.layout ?? plainLayout(first));
    const heat = new Float64Array(this.paired ? layout.width * layout.height : 0);
    let start = [layout.width >> 1, layout.height >> 1];
    this.hottest = 0;
    for (let y = 0; this.paired && y < layout.height; ++y) {
      for (let x = 0; x < layout.width; ++x) {
        const index = layout.indexAt(x, y);
        if (index < 0) continue;
        heat[index] = this.largestDistance(layout.covers(index));
        if (this.hottest === 0 && heat[index] > 0) start = [x, y];
        this.hottest = Math.max(this.hottest, heat[index]);
      }
    }
    const warmth = (value) => (this.sameFormat ? Math.log1p(value) / Math.log1p(this.hottest) : value / this.hottest);
    if (this.paired) this.heatMap = paint(layout, (index) => (heat[index] > 0 ? ramp(warmth(heat[index])) : [0, 0, 0]));
    this.centre = [layout.width / 2, layout.height / 2];
    this.picked = start;
    this.paintSides();
    this.readOut(start);
    this.find('.command code').textContent = this.view.command ?? '';
  }

  largestDistance(indices) {
    let most = 0;
    for (const index of indices) {
      for (let channel = 0; channel < this.channelCount; ++channel) {
        most = Math.max(most, distance(...this.sides, index, channel) || 0);
      }
    }
    return most;
  }

  paintSides() {
    const stops = this.find('.exposure').valueAsNumber;
    const reading = this.reading;
    this.find('output').textContent = stops;
    this.pictures = this.sides.map((side) =>
      paint(reading.layout ?? plainLayout(side), (index) => reading.colour(side, index, 2 ** stops)));
    this.draw();
  }

  placement(canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const zoom = this.find('.zoom').valueAsNumber;
    if (zoom === 0) this.centre = [this.layout.width / 2, this.layout.height / 2];
    const scale = Math.min(width / this.layout.width, height / this.layout.height) * 2 ** zoom;
    return { scale, left: width / 2 - this.centre[0] * scale, top: height / 2 - this.centre[1] * scale };
  }

  draw() {
    const [a, b] = this.sides.map((side) => side.name);
    const unit = this.sameFormat ? ' ULP' : '';
    const captions = {
      sides: [a, b],
      flip: [`${this.sides[this.flipped].name}; click Flip to swap`],
      wipe: [`${a} on the left, ${b} on the right`],
    }[this.mode];
    captions[2] = this.hottest > 0 ? `Heat map: black is equal, yellow is ${this.hottest}${unit}` : 'Heat map: equal';
    for (const button of this.find('.modes').children) button.ariaPressed = String(button.value === this.mode);
    this.find('.wiping').hidden = this.mode !== 'wipe';
    this.panes.forEach((pane, number) => (pane.hidden = captions[number] === undefined));
    this.panes.forEach((pane, number) => {
      pane.firstElementChild.textContent = captions[number];
      if (!pane.hidden && pane.clientWidth > 0) this.drawPane(pane.querySelector('canvas'), number);
    });
  }

  drawPane(canvas, number) {
    const width = canvas.clientWidth;
    const height = Math.round(Math.min(width * PANE_ASPECT, TALLEST_PANE));
    canvas.style.height = `${height}px`;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext('2d');
    const { left, top, scale } = this.placement(canvas);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = scale < 1;
    const show = (picture) => context.drawImage(picture, left, top, picture.width * scale, picture.height * scale);
    show(number === 2 ? this.heatMap : this.pictures[this.mode === 'flip' ? this.flipped : number]);
    if (number === 0 && this.mode === 'wipe') {
      const edge = (width * this.find('.wipe').valueAsNumber) / 100;
      context.save();
      context.beginPath();
      context.rect(edge, 0, width, height);
      context.clip();
      show(this.pictures[1]);
      context.restore();
      context.fillStyle = '#fff';
      context.fillRect(edge, 0, 1, height);
    }
    context.strokeStyle = '#2fe6ff';
    context.strokeRect(left + this.picked[0] * scale - 2, top + this.picked[1] * scale - 2, scale + 4, scale + 4);
  }

  indexAt([x, y]) {
    return x >= 0 && y >= 0 && x < this.layout.width && y < this.layout.height ? this.layout.indexAt(x, y) : -1;
  }

  // The texel's place in the whole buffer, of which the page may hold a part.
  placeName(index) {
    const [x, y] = this.view.origin ?? [0, 0];
    const { width, height } = this.sides[0];
    return height > 1 ? `${x + (index % width)},${y + Math.floor(index / width)}` : `${x + index}`;
  }

  pick(place) {
    const index = this.indexAt(place);
    if (index < 0) return;
    this.picked = place;
    if (this.view.at_work_items) {
      const flag = this.sides[0].height > 1 ? '--pixel' : '--item';
      this.find('.command code').textContent = `${this.view.command} ${flag} ${this.placeName(index)}`;
    }
    this.readOut(place);
    this.draw();
  }

  readOut(place) {
    const index = this.indexAt(place);
    if (index < 0) return;
    const sides = this.paired ? this.sides : this.sides.slice(0, 1);
    const apart = (channel) => (this.paired ? distance(...sides, index, channel) : '');
    const table = this.find('table');
    const addRow = (cell, texts) => {
      const row = table.insertRow();
      for (const text of texts) row.appendChild(document.createElement(cell)).textContent = text;
      return row;
    };
    table.replaceChildren();
    const unit = this.sameFormat ? 'ULP' : 'Difference';
    addRow('th', [`At ${this.placeName(index)}`, ...sides.map((side) => side.name), this.paired ? unit : '']);
    let channels = Array.from({ length: this.channelCount }, (_, channel) => channel);
    if (channels.length > MOST_CHANNELS_LISTED && channels.some(apart)) channels = channels.filter(apart);
    for (const channel of channels) {
      const texts = sides.map((side) => side.text(index, channel));
      addRow('td', [sides[0].channels[channel].name, ...texts, apart(channel)]).className = apart(channel) ? 'failed' : '';
    }
    if (this.reading.text) addRow('td', [this.reading.name, ...sides.map((side) => this.reading.text(side, index))]);
  }
}

// Buffers are decoded when their section is first opened. Returns when that is done for a section that starts open.
async function addSection(section, open) {
  const root = document.getElementById('sections').appendChild(instantiate('section'));
  root.querySelector('.name').textContent = section.name;
  root.querySelector('.status').textContent = section.status.replaceAll('_', ' ');
  root.querySelector('.status').classList.add(section.passed ? 'passed' : 'failed');
  root.querySelector('.message').textContent = section.message;
  const addViews = async () => {
    for (const view of section.views ?? []) {
      const viewer = new Viewer(view, await Promise.all(view.sides.map(Texels.decode)));
      root.append(viewer.root);
      viewer.draw();
    }
  };
  root.open = open;
  if (open) await addViews();
  else root.addEventListener('toggle', addViews, { once: true });
}

function showReport() {
  const mostOpened = 4;
  const failed = report.sections.filter((section) => !section.passed);
  const total = report.sections.length;
  const summary = document.getElementById('summary');
  const count = failed.length > 0 ? `${failed.length} of ${total} failed` : `${total} of ${total} passed`;
  summary.textContent = report.summary || count;
  summary.className = failed.length > 0 ? 'failed' : 'passed';
  document.getElementById('title').textContent = report.title;
  document.title = `${summary.textContent} - Twinlight`;
  const ordered = [...failed, ...report.sections.filter((section) => section.passed)];
  const opened = Math.min(Math.max(failed.length, 1), mostOpened);
  return Promise.all(ordered.map((section, number) => addSection(section, number < opened)));
}

showReport().then(() => document.dispatchEvent(new Event('reportshown')));
