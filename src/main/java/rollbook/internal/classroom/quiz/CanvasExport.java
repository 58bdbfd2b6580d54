package rollbook.internal.classroom.quiz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.report.export.Template;

/** A quiz as a QTI 1.2 package: a group for each question, from which Canvas picks one version. */
public final class CanvasExport {
  /** What Canvas keeps of a number. */
  private static final int DECIMALS = 4;

  private CanvasExport() {}

  public static byte[] zip(Quiz quiz) {
    Map<String, Object> fields =
        Map.of(
            "id",
            "r" + quiz.digest(),
            "title",
            quiz.title(),
            "questions",
            quiz.listed(CanvasExport::fields));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      store(zip, "imsmanifest.xml", fields);
      store(zip, "quiz.xml", fields);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** With a fixed date and no compression, the bytes depend on neither the clock nor the JDK. */
  private static void store(ZipOutputStream zip, String name, Map<String, Object> fields)
      throws IOException {
    byte[] content =
        Template.render(CanvasExport.class, name, fields).getBytes(StandardCharsets.UTF_8);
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

  private static Map<String, Object> fields(Quiz.Item item) {
    int shift = item.kind() == Quiz.Kind.NUMBER ? shift(item.key()) : 0;
    Map<String, Object> fields = item.fields(shift);
    fields.put(
        "type",
        switch (item.kind()) {
          case NUMBER -> "numerical_question";
          case FRACTION -> "short_answer_question";
          case CHOICE -> "multiple_choice_question";
          case ESSAY -> "essay_question";
        });
    fields.put(
        "accepted",
        item.kind() == Quiz.Kind.CHOICE
            ? List.of("choice" + (item.key().choice() + 1))
            : item.options().stream().map(Quiz.Option::html).toList());
    if (item.kind() == Quiz.Kind.NUMBER) {
      List<BigDecimal> ends = item.key().ends(DECIMALS + shift);
      fields.put("low", AnswerKey.plain(ends.get(0).movePointRight(shift)));
      fields.put("high", AnswerKey.plain(ends.get(1).movePointRight(shift)));
    }
    return fields;
  }

  /** The power of ten by which the answer is asked for, so that its digits fit. */
  static int shift(AnswerKey key) {
    int shift = key.form().shift();
    while (key.places() - shift > DECIMALS) {
      shift += shift == 0 && key.isChance() ? 2 : 3 - shift % 3;
    }
    return shift;
  }
}
