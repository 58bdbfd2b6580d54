package rollbook.internal.classroom;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A quiz as a QTI 1.2 package: a group for each question, from which Canvas picks one version. */
final class Canvas {
  /** What Canvas keeps of a number. */
  private static final int DECIMALS = 4;

  private static final String QUIZ_FILE = "quiz.xml";

  private Canvas() {}

  static byte[] zip(Quiz quiz) {
    String id = "r" + quiz.digest();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      store(zip, "imsmanifest.xml", manifest(id));
      store(zip, QUIZ_FILE, assessment(quiz, id));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** With a fixed date and no compression, the bytes depend on neither the clock nor the JDK. */
  private static void store(ZipOutputStream zip, String name, Xml xml) throws IOException {
    byte[] content = xml.document().getBytes(StandardCharsets.UTF_8);
    CRC32 checksum = new CRC32();
    checksum.update(content);
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(content.length);
    entry.setCrc(checksum.getValue());
    zip.putNextEntry(entry);
    zip.write(content);
  }

  private static Xml manifest(String id) {
    Xml manifest =
        Xml.root(
            "manifest",
            "xmlns",
            "http://www.imsglobal.org/xsd/imscp_v1p1",
            "identifier",
            id + "_m");
    manifest.add("organizations");
    manifest
        .add("resources")
        .add("resource", "identifier", id, "type", "imsqti_xmlv1p2", "href", QUIZ_FILE)
        .add("file", "href", QUIZ_FILE);
    return manifest;
  }

  private static Xml assessment(Quiz quiz, String id) {
    Xml root = Xml.root("questestinterop", "xmlns", "http://www.imsglobal.org/xsd/ims_qtiasiv1p2");
    Xml all =
        root.add("assessment", "ident", id, "title", quiz.title())
            .add("section", "ident", "root_section");
    for (int question = 1; question <= quiz.questions().size(); question++) {
      Xml group = all.add("section", "ident", id + "_" + question, "title", "Question " + question);
      group.add("selection_ordering").add("selection").add("selection_number").text("1");
      int version = 0;
      for (Quiz.Item item : quiz.questions().get(question - 1)) {
        item(group, item, id + "_" + question + "_" + ++version);
      }
    }
    return root;
  }

  private static void item(Xml group, Quiz.Item item, String id) {
    Key key = item.key();
    int shift = shift(key);
    Xml xml = group.add("item", "ident", id, "title", item.name());
    Xml metadata = xml.add("itemmetadata").add("qtimetadata");
    field(metadata, "question_type", "numerical_question");
    field(metadata, "points_possible", "1");
    Xml presentation = xml.add("presentation");
    presentation
        .add("material")
        .add("mattext", "texttype", "text/html")
        .text(item.html(instruction(key, shift)));
    presentation
        .add("response_str", "ident", "response1", "rcardinality", "Single")
        .add("render_fib", "fibtype", "Decimal")
        .add("response_label", "ident", "answer1");
    Xml processing = xml.add("resprocessing");
    processing
        .add("outcomes")
        .add(
            "decvar", "varname", "SCORE", "vartype", "Decimal", "minvalue", "0", "maxvalue", "100");
    Xml condition = processing.add("respcondition", "continue", "No");
    Xml range = condition.add("conditionvar");
    List<BigDecimal> ends = key.ends(DECIMALS + shift);
    range
        .add("vargte", "respident", "response1")
        .text(Key.plain(ends.get(0).movePointRight(shift)));
    range
        .add("varlte", "respident", "response1")
        .text(Key.plain(ends.get(1).movePointRight(shift)));
    condition.add("setvar", "action", "Set", "varname", "SCORE").text("100");
  }

  /** The power of ten by which the answer is asked for, so that its digits fit. */
  static int shift(Key key) {
    int shift = 0;
    while (key.places() - shift > DECIMALS) {
      shift += shift == 0 && key.isChance() ? 2 : 3 - shift % 3;
    }
    return shift;
  }

  static String scaling(int shift) {
    return shift == 2
        ? "Answer as a percentage, without the % sign, "
        : "Multiply your answer by 1" + ",000".repeat(shift / 3) + ", and give that ";
  }

  private static String instruction(Key key, int shift) {
    return (shift == 0 ? key.instruction() : scaling(shift) + Key.rounded(key.places() - shift))
        + Quiz.typing(key, shift);
  }

  private static void field(Xml metadata, String label, String entry) {
    Xml field = metadata.add("qtimetadatafield");
    field.add("fieldlabel").text(label);
    field.add("fieldentry").text(entry);
  }
}
