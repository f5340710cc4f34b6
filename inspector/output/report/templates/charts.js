// Saving a chart as a file that stands alone: its title, what it shows, its caveat and its source.
// The file has one width and light colours, whatever the screen's are.

const SVG = "http://www.w3.org/2000/svg";
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "font-size"];
const FONT = "Helvetica, Arial, sans-serif";
const [WIDTH, MARGIN] = [720, 28];
const ruler = document.createElement("canvas").getContext("2d");

function shape(name, attributes, text = "") {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

// SVG does not wrap text. The lines end a little early, since the reader's font may be wider.
function wrapped(text, font, width) {
  ruler.font = `${font} ${FONT}`;
  const lines = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && ruler.measureText(longer).width < 0.96 * width;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

// A drawing that grows downwards. `figure` is a copy of the chart, laid out at the file's width.
class Sheet {
  constructor(figure) {
    this.figure = figure;
    this.width = figure.scrollWidth;
    this.parts = [];
    this.y = 0;
  }

  colour(name) {
    return getComputedStyle(this.figure).getPropertyValue(`--${name}`).trim();
  }

  write(text, size, colour, weight = 400) {
    for (const line of wrapped(text, `${weight} ${size}px`, this.width)) {
      const style = { "font-size": size, "font-weight": weight, fill: this.colour(colour) };
      this.parts.push(shape("text", { y: this.y + size, ...style }, line));
      this.y += 1.4 * size;
    }
    this.y += 4;
  }

  // Where an element or a range of the figure lies on the sheet.
  place(part) {
    const [frame, box] = [this.figure, part].map((each) => each.getBoundingClientRect());
    const [x, y] = [box.left - frame.left, this.y + box.top - frame.top];
    const sizes = Object.entries({ x, y, width: box.width, height: box.height });
    return Object.fromEntries(sizes.map(([name, size]) => [name, Math.round(size)]));
  }

  drawPlot(plot) {
    const copy = shape("svg", { ...this.place(plot), overflow: "visible" });
    for (const part of plot.children) {
      const [style, clone] = [getComputedStyle(part), copy.appendChild(part.cloneNode(true))];
      for (const name of PAINT) clone.setAttribute(name, style.getPropertyValue(name));
    }
    this.parts.push(copy);
  }

  // Draws each of the lines into which the browser has broken a text.
  drawText(node) {
    const { color, fontSize, fontWeight } = getComputedStyle(node.parentElement);
    const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
    const range = document.createRange();
    let [line, top] = [null, null];
    for (const { 0: letter, index } of node.data.matchAll(/./gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const { x, y, height } = this.place(range);
      if (line === null || y > top + height / 2) {
        [line, top] = [shape("text", { x, y: y + 0.8 * height, ...style }), y];
        this.parts.push(line);
      }
      line.textContent += letter;
    }
  }

  // A figure is a plot with its legend, or a table of bars.
  drawFigure() {
    this.y += 12;
    for (const part of this.figure.querySelectorAll("svg, .meter i, .label, th, td, td *")) {
      if (part.matches("svg")) {
        this.drawPlot(part);
        continue;
      }
      const box = this.place(part);
      if (part.matches("i, .label")) {
        const swatch = part.matches("i") ? {} : { y: box.y + 4, width: 10, height: 10 };
        const fill = getComputedStyle(part, part.matches("i") ? null : "::before").backgroundColor;
        this.parts.push(shape("rect", { ...box, ...swatch, fill }));
      }
      for (const node of part.childNodes) if (node.data?.trim()) this.drawText(node);
    }
    this.y += this.figure.offsetHeight + 16;
  }

  file(title) {
    const [width, height] = [this.width, this.y].map((size) => Math.ceil(size) + 2 * MARGIN);
    const root = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
    const content = shape("g", { transform: `translate(${MARGIN} ${MARGIN})`, "font-family": FONT });
    content.append(...this.parts);
    root.append(shape("title", {}, title), shape("rect", { width, height, fill: "#fff" }), content);
    return new XMLSerializer().serializeToString(root);
  }
}

function standalone(figure) {
  const copy = document.body.appendChild(figure.cloneNode(true));
  copy.classList.add("light", "saved");
  for (const row of copy.querySelectorAll("[hidden]")) row.remove();
  Object.assign(copy.style, { width: `${WIDTH}px`, fontFamily: FONT });
  const { title, about, caveat, source } = figure.dataset;
  const sheet = new Sheet(copy);
  sheet.write(title, 20, "ink", 700);
  sheet.write(about, 14, "ink");
  sheet.drawFigure();
  sheet.write(caveat, 12, "faint");
  sheet.write(source, 12, "faint");
  copy.remove();
  return sheet.file(title);
}

async function asPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [2 * image.width, 2 * image.height];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const FORMATS = { SVG: (svg) => new Blob([svg], { type: "image/svg+xml" }), PNG: asPng };

for (const figure of document.querySelectorAll(".chart")) {
  const name = figure.dataset.title.toLowerCase().match(/[\p{L}\p{N}_]+/gu).join("-");
  const buttons = figure.querySelector("figcaption").appendChild(document.createElement("span"));
  buttons.className = "save";
  buttons.append("Save as");
  for (const [format, convert] of Object.entries(FORMATS)) {
    const button = buttons.appendChild(document.createElement("button"));
    button.textContent = format;
    button.ariaLabel = `Save as ${format}`;
    button.addEventListener("click", async () => {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await convert(standalone(figure)));
      link.download = `${name}.${format.toLowerCase()}`;
      link.click();
      URL.revokeObjectURL(link.href);
    });
  }
}
