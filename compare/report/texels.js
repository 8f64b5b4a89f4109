// Decodes buffers as they are stored, and turns their texels into colours and words.

const CHANNEL_BYTES = { float32: 4, uint32: 4, int32: 4, float16: 2, unorm16: 2, uint16: 2, unorm8: 1 };
const SKY = [0.05, 0.08, 0.16];
const NOT_FINITE = [1, 0, 1];
// Depths above this stand for the sky.
const FARTHEST_SURFACE = 1e12;
const CLUSTER_OVERFLOW = 0xffffffff;

const scratch = new DataView(new ArrayBuffer(4));

function floatFromBits(bits) {
  scratch.setUint32(0, bits);
  return scratch.getFloat32(0);
}

function halfFromBits(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  let size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  if (exponent === 31) size = fraction === 0 ? Infinity : NaN;
  return bits & 0x8000 ? -size : size;
}

const DECODERS = {
  float32: floatFromBits,
  float16: halfFromBits,
  uint32: (bits) => bits,
  uint16: (bits) => bits,
  int32: (bits) => bits | 0,
  unorm16: (bits) => bits / 65535,
  unorm8: (bits) => bits / 255,
};

class Texels {
  static async decode(side) {
    const deflated = Uint8Array.from(atob(side.data), (letter) => letter.charCodeAt(0));
    const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Texels(side, await new Response(stream).arrayBuffer());
  }

  constructor(side, bytes) {
    Object.assign(this, side);
    this.count = side.width * side.height;
    this.channelBytes = CHANNEL_BYTES[side.channels[0].type];
    this.stored = new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[this.channelBytes](bytes);
  }

  bits(index, channel) {
    return this.stored[index * this.channels.length + channel];
  }

  value(index, channel) {
    return DECODERS[this.channels[channel].type](this.bits(index, channel));
  }

  // The shortest decimal that names the stored number, and its bits.
  text(index, channel) {
    const value = this.value(index, channel);
    let digits = 1;
    while (digits < 9 && Math.fround(value.toPrecision(digits)) !== Math.fround(value)) ++digits;
    const decimal = Number.isInteger(value) && Math.abs(value) < 2 ** 32 ? value : Number(value.toPrecision(digits));
    return `${decimal} [${this.bits(index, channel).toString(16).padStart(2 * this.channelBytes, '0')}]`;
  }
}

// How many representable numbers lie between two channels. Between two formats, their plain difference.
function distance(a, b, index, channel) {
  const type = a.channels[channel].type;
  if (type !== b.channels[channel].type) {
    return Math.abs(Math.fround(a.value(index, channel)) - Math.fround(b.value(index, channel)));
  }
  const [first, second] = [a.bits(index, channel), b.bits(index, channel)];
  if (first === second) return 0;
  const sign = 2 ** (8 * a.channelBytes - 1);
  const rank = (bits) => (type.startsWith('float') && bits >= sign ? sign - bits : type === 'int32' ? bits | 0 : bits);
  return Math.max(Math.abs(rank(first) - rank(second)), 1);
}

function encodeSrgb(linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

// From dark purple to yellow, rising in lightness.
function ramp(position) {
  const stops = [[0.35, 0.1, 0.6], [0.8, 0.2, 0.45], [1, 0.55, 0.15], [1, 1, 0.6]];
  const scaled = Math.min(Math.max(position, 0), 1) * (stops.length - 1);
  const stop = Math.min(Math.floor(scaled), stops.length - 2);
  return stops[stop].map((low, i) => low + (stops[stop + 1][i] - low) * (scaled - stop));
}

function idColour(id) {
  const mixed = Math.imul(Math.imul(id + 1, 0x9e3779b1) >>> 7, 0x85ebca6b);
  return [8, 16, 24].map((shift) => 0.2 + ((mixed >>> shift) & 255) / 320);
}

// The inverse of pack_direction in common/math/packing.h.
function unpackDirection(bits) {
  const [u, v] = [(bits & 0xffff) / 32766 - 1, (bits >>> 16) / 32766 - 1];
  const y = 1 - Math.abs(u) - Math.abs(v);
  const fold = Math.max(-y, 0);
  const direction = [u - (u < 0 ? -fold : fold), y, v - (v < 0 ? -fold : fold)];
  return direction.map((part) => part / Math.hypot(...direction));
}

const rounded = (numbers) => numbers.map((number) => Number(number.toPrecision(4))).join(' ');

// A reading is one way to see a buffer: `colour(texels, index, gain)`, and maybe `text(texels, index)`.

function colourReading(name, channelsOf) {
  return {
    name,
    colour(texels, index, gain) {
      const [red, green = red, blue = 0] = channelsOf(texels, index);
      const colour = [red, green, blue];
      if (!colour.every(Number.isFinite)) return NOT_FINITE;
      const encoded = texels.channels[0].type === 'unorm8';
      return colour.map((part) => (encoded ? part * gain ** (1 / 2.2) : encodeSrgb(Math.abs(part) * gain)));
    },
  };
}

// Spreads what the first side holds over the ramp. Zero and the sky stand apart.
function rangeReading(name, first, numberOf) {
  let range;
  const scale = (number) => Math.asinh(number * 1e6);
  const ordinary = (number) => number !== 0 && Math.abs(number) <= FARTHEST_SURFACE;
  return {
    name,
    text: (texels, index) => rounded([numberOf(texels, index)]),
    colour(texels, index, gain) {
      range ??= Array.from({ length: first.count }, (_, i) => numberOf(first, i)).filter(ordinary).map(scale)
        .reduce(([low, high], number) => [Math.min(low, number), Math.max(high, number)], [Infinity, -Infinity]);
      const number = numberOf(texels, index);
      if (!Number.isFinite(number)) return NOT_FINITE;
      if (!ordinary(number)) return SKY;
      return ramp(range[1] > range[0] ? ((scale(number) - range[0]) / (range[1] - range[0])) * gain : 0.5);
    },
  };
}

function wordReadings(first, channel) {
  const name = first.channels[channel].name;
  const word = (texels, index) => texels.bits(index, channel);
  const pair = (decode) => (texels, index) => [decode(word(texels, index) & 0xffff), decode(word(texels, index) >>> 16)];
  const packed = (title, parts) => ({ ...colourReading(title, parts), text: (...place) => rounded(parts(...place)) });
  const empty = (texels, index) => texels.channels.every((_, other) => texels.bits(index, other) === 0);
  return [
    { name: `${name} as an id`, colour: (...place) => (empty(...place) ? SKY : idColour(word(...place))) },
    {
      name: `${name} as a direction`,
      colour: (...place) => (empty(...place) ? SKY : unpackDirection(word(...place)).map((part) => part / 2 + 0.5)),
      text: (...place) => rounded(unpackDirection(word(...place))),
    },
    rangeReading(`${name} as a float`, first, (...place) => floatFromBits(word(...place))),
    packed(`${name} as two fractions`, pair(DECODERS.unorm16)),
    packed(`${name} as two halves`, pair(halfFromBits)),
  ];
}

// Rows as they are stored; a single long row is folded.
function plainLayout(texels) {
  const width = texels.height > 1 ? texels.width : Math.ceil(Math.sqrt(texels.count * 2));
  const height = Math.ceil(texels.count / width);
  const indexAt = (x, y) => (y * width + x < texels.count ? y * width + x : -1);
  return { width, height, indexAt, covers: (index) => [index] };
}

// The buffer holds each cluster's count and then each one's list. The slices lie side by side, nearest first.
function clusterReading(first, [columns, rows, slices]) {
  const across = 6;
  const clusters = columns * rows * slices;
  const capacity = first.count / clusters - 1;
  const slots = (cluster, count) => Array.from({ length: count }, (_, slot) => clusters + cluster * capacity + slot);
  return {
    name: 'Lights in each cluster',
    layout: {
      width: across * (columns + 1) - 1,
      height: Math.ceil(slices / across) * (rows + 1) - 1,
      indexAt(x, y) {
        const [column, row] = [x % (columns + 1), y % (rows + 1)];
        const slice = Math.floor(y / (rows + 1)) * across + Math.floor(x / (columns + 1));
        return column < columns && row < rows && slice < slices ? (slice * rows + row) * columns + column : -1;
      },
      covers: (cluster) => [cluster, ...slots(cluster, capacity)],
    },
    colour(texels, cluster, gain) {
      const count = texels.bits(cluster, 0);
      if (count === CLUSTER_OVERFLOW) return [1, 1, 1];
      return count === 0 ? SKY : ramp((Math.log2(count) / Math.log2(capacity)) * gain);
    },
    text(texels, cluster) {
      const count = texels.bits(cluster, 0);
      if (count === CLUSTER_OVERFLOW) return 'too many to list';
      return slots(cluster, Math.min(count, capacity)).map((slot) => texels.bits(slot, 0)).join(' ') || 'none';
    },
  };
}

// Every reading that suits a buffer, the likeliest first.
function readingsFor(buffer, first, clusterGrid) {
  const channels = first.channels;
  const colours = (texels, index) => channels.slice(0, 3).map((_, channel) => texels.value(index, channel));
  const grey = (texels, index) => Array(3).fill(texels.value(index, 0));
  const whole = channels[0].type.includes('int');
  const readings = first.record || whole ? [] : [colourReading('Colour', channels.length > 1 ? colours : grey)];
  channels.forEach(({ name, type }, channel) => {
    if (type === 'uint32' && !first.record) readings.push(...wordReadings(first, channel));
    readings.push({ ...rangeReading(`${name} over its range`, first, (t, i) => t.value(i, channel)), text: null });
  });
  const clusters = clusterGrid.reduce((product, side) => product * side);
  if (/clusters$/.test(buffer) && first.count > clusters && first.count % clusters === 0) {
    return [clusterReading(first, clusterGrid), ...readings];
  }
  const hints = [[/normal/, 'as a direction'], [/finish/, 'as two fractions'], [/depth|shadow/, 'as a float'],
                 [/depth|shadow/, 'over its range']];
  const [hinted] = hints.filter(([pattern]) => pattern.test(buffer))
    .flatMap(([, ending]) => readings.filter((reading) => reading.name.endsWith(ending)));
  return [...new Set([hinted ?? readings[0], ...readings])];
}
