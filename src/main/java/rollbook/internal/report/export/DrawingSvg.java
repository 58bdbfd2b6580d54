package rollbook.internal.report.export;

import rollbook.internal.report.model.Drawing;

/** A drawing as SVG in the colour of the text around it. */
final class DrawingSvg {
  private DrawingSvg() {}

  static Markup of(Drawing drawing) {
    Markup svg =
        new Markup("svg")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("width", drawing.width())
            .with("height", drawing.height())
            .with("viewBox", "0 0 " + drawing.width() + " " + drawing.height())
            .with("font-family", "sans-serif")
            .with("font-size", Drawing.FONT_SIZE)
            .with("fill", "currentColor")
            .add(new Markup("title").saying(drawing.title()));
    for (Drawing.Box box : drawing.boxes()) {
      svg.add(
          new Markup("rect")
              .with("x", box.x())
              .with("y", box.y())
              .with("width", box.width())
              .with("height", box.height())
              .with("fill", box.marked() ? "#f0b429" : "none")
              .with("fill-opacity", "0.4")
              .with("stroke", "#8c8c8c"));
    }
    for (Drawing.Line line : drawing.lines()) {
      svg.add(
          new Markup("line")
              .with("x1", line.x1())
              .with("y1", line.y1())
              .with("x2", line.x2())
              .with("y2", line.y2())
              .with("stroke", "currentColor"));
    }
    for (Drawing.Label label : drawing.labels()) {
      svg.add(
          new Markup("text")
              .with("x", label.x())
              .with("y", label.y())
              .with("text-anchor", label.centred() ? "middle" : "")
              .with("font-weight", label.bold() ? "bold" : "")
              .saying(label.text()));
    }
    return svg;
  }
}
