package rollbook.internal.report.chart;

import java.awt.Dimension;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Panels, one under another, as an SVG element whose words are real text. */
final class Svg {
  private static final String NAMESPACE = "http://www.w3.org/2000/svg";

  private Svg() {}

  /** The element's ids start with the prefix, so that several can stand in one page. */
  static String of(List<Panel> panels, String prefix) {
    try {
      Document document =
          DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
      Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      StringWriter text = new StringWriter();
      writer.transform(new DOMSource(draw(panels, prefix, document)), new StreamResult(text));
      return text.toString();
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IllegalStateException("the JDK cannot write XML", e);
    }
  }

  private static Element draw(List<Panel> panels, String prefix, Document document) {
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
    context.setComment(null);
    context.setPrecision(2);
    context.setIDGenerator(
        new SVGIDGenerator() {
          @Override
          public String generateID(String kind) {
            return super.generateID(prefix + kind);
          }
        });
    SVGGraphics2D canvas = new SVGGraphics2D(context, false);
    Panel.draw(panels, canvas);
    int width = Panel.width(panels);
    int height = Panel.height(panels);
    canvas.setSVGCanvasSize(new Dimension(width, height));
    Element root = canvas.getRoot();
    root.setAttribute("viewBox", "0 0 " + width + " " + height);
    root.setAttribute("role", "img");
    root.setAttribute("font-family", fonts());
    NodeList inside = root.getElementsByTagName("*");
    for (int at = 0, count = inside.getLength(); at < count; at++) {
      Element element = (Element) inside.item(at);
      element.removeAttribute("font-family");
      if (element.getAttribute("id").equals("genericDefs")) {
        element.removeAttribute("id");
      }
    }
    Element title = document.createElementNS(NAMESPACE, "title");
    title.setTextContent(panels.stream().map(Panel::description).collect(Collectors.joining(" ")));
    root.insertBefore(title, root.getFirstChild());
    return root;
  }

  /** Fonts about as wide as the one that the text was laid out in. */
  private static String fonts() {
    Font font = ChartStyle.TEXT;
    double digit = font.getStringBounds("0", new FontRenderContext(null, true, true)).getWidth();
    return digit > 0.6 * font.getSize()
        ? "'DejaVu Sans', Verdana, sans-serif"
        : "Arial, Helvetica, sans-serif";
  }
}
