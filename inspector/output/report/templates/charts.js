// Saving a chart as an SVG file that stands alone, with its title, legend and colours.

const SVG = "http://www.w3.org/2000/svg";
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", "font-family"];

function shape(name, attributes, text = "") {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function standalone(figure, title) {
  const plot = figure.querySelector("svg");
  const [frame, box] = [figure.getBoundingClientRect(), plot.getBoundingClientRect()];
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const [width, height] = [Math.ceil(frame.width) + 32, Math.ceil(frame.height) + 32];
  const place = ({ left, top }) => ({ x: left - frame.left + 16, y: top - frame.top + 16 });

  const copy = shape("svg", { ...place(box), width: box.width, height: box.height });
  copy.setAttribute("overflow", "visible");
  for (const part of plot.children) {
    const style = getComputedStyle(part);
    const clone = copy.appendChild(part.cloneNode(true));
    for (const name of PAINT) clone.setAttribute(name, style.getPropertyValue(name));
  }
  const file = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, fill: color });
  file.setAttribute("font-family", fontFamily);
  file.append(
    shape("rect", { width, height, fill: backgroundColor }),
    shape("text", { x: 16, y: 28, "font-size": 14, "font-weight": 600 }, title),
    copy,
  );
  for (const label of figure.querySelectorAll(".label")) {
    const { x, y } = place(label.getBoundingClientRect());
    const fill = getComputedStyle(label, "::before").backgroundColor;
    file.append(
      shape("rect", { x, y: y + 3, width: 10, height: 10, fill }),
      shape("text", { x: x + 14, y: y + 12, "font-size": 13 }, label.textContent),
    );
  }
  return new XMLSerializer().serializeToString(file);
}

for (const figure of document.querySelectorAll(".chart")) {
  const caption = figure.querySelector("figcaption");
  const title = caption.textContent;
  const button = caption.appendChild(document.createElement("button"));
  button.textContent = "Save as SVG";
  button.addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([standalone(figure, title)], { type: "image/svg+xml" }));
    link.download = `${title.toLowerCase().replace(/\W+/g, "-")}.svg`;
    link.click();
    URL.revokeObjectURL(link.href);
  });
}
