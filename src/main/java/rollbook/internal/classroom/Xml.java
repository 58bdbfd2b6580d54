package rollbook.internal.classroom;

import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** An element of a document that is being built. Attributes are given as name, value, ... */
record Xml(Element element) {
  static Xml root(String name, String... attributes) {
    try {
      Document document =
          DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
      return new Xml((Element) document.appendChild(document.createElement(name))).with(attributes);
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Adds a child, and gives it. */
  Xml add(String name, String... attributes) {
    Element child = element.getOwnerDocument().createElement(name);
    element.appendChild(child);
    return new Xml(child).with(attributes);
  }

  private Xml with(String... attributes) {
    for (int at = 0; at < attributes.length; at += 2) {
      element.setAttribute(attributes[at], attributes[at + 1]);
    }
    return this;
  }

  void text(String text) {
    element.setTextContent(text);
  }

  String document() {
    StringWriter text = new StringWriter();
    try {
      Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.INDENT, "yes");
      writer.setOutputProperty("{http://xml.apache.org/xslt}indent-amount", "1");
      writer.transform(new DOMSource(element), new StreamResult(text));
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
    return text.toString().replace("\r\n", "\n");
  }
}
