package rollbook.internal.web.api;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
import rollbook.internal.experiment.YamlWriter;
import rollbook.internal.source.Folder;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Source;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** What is posted to a route. A field that is malformed is rejected when it is asked for. */
final class Request {
  static final String TYPED = "<rules>";

  /** What the YAML is called that the page writes from a form, and that its user never sees. */
  static final String PLAN = "<plan>.yaml";

  private static final Map<String, Settings.Mode> MODES =
      Map.of(
          "both", Settings.Mode.BOTH,
          "simulate", Settings.Mode.SIMULATE,
          "exact", Settings.Mode.EXACT);

  private final Map<?, ?> fields;
  private final Quota quota;
  private final long freshSeed = Settings.freshSeed();

  Request(byte[] json, Quota quota) {
    this.quota = quota;
    try {
      this.fields = JsonValues.read(json) instanceof Map<?, ?> object ? object : Map.of();
    } catch (IOException e) {
      throw Rejection.malformed("it is not JSON");
    }
  }

  void allowOnly(String... known) {
    if (!List.of(known).containsAll(fields.keySet())) {
      throw Rejection.malformed("its only fields are " + String.join(", ", known));
    }
  }

  String text(String field) {
    if (fields.get(field) instanceof String text) {
      return text;
    }
    throw Rejection.malformed("`" + field + "` must be text");
  }

  String text(String field, String standard) {
    Object value = fields.get(field);
    return value == null || value.equals(new JsonValues.Literal("null"))
        ? standard
        : value.toString();
  }

  /** What a field's word stands for, in any letter case. */
  <T> T choice(String field, String standard, Map<String, T> choices) {
    T choice = choices.get(text(field, standard).toLowerCase(Locale.ROOT));
    if (choice == null) {
      throw Rejection.malformed(
          "`" + field + "` must be one of " + String.join(", ", new TreeMap<>(choices).keySet()));
    }
    return choice;
  }

  /** An object's values as text; empty if the field is missing. */
  Map<String, String> texts(String field) {
    Map<String, String> texts = new LinkedHashMap<>();
    if (fields.get(field) instanceof Map<?, ?> object) {
      object.forEach((name, value) -> texts.put(name.toString(), value.toString()));
    } else if (fields.containsKey(field)) {
      throw Rejection.malformed("`" + field + "` must give each name a value");
    }
    return texts;
  }

  Settings.Mode mode() {
    return choice("mode", "both", MODES);
  }

  long seed() {
    try {
      Object seed = fields.get("seed");
      return seed == null ? freshSeed : Long.parseLong(seed.toString());
    } catch (NumberFormatException e) {
      throw Rejection.malformed("`seed` must be a whole number of up to 18 digits");
    }
  }

  /** The name under which diagnostics know the text in the editor. */
  String rulesName() {
    return hasPlan() ? text("name") + ".dice" : TYPED;
  }

  boolean hasPlan() {
    return fields.containsKey("plan");
  }

  Object tree(String field) {
    if (fields.get(field) instanceof Map<?, ?> tree) {
      return tree;
    }
    throw Rejection.malformed("`" + field + "` must be an object");
  }

  /** The form's YAML, in a folder that holds the rules and the files sent, and reaches no other. */
  Source plan() {
    Map<String, byte[]> files = new HashMap<>();
    texts("files").forEach((name, base64) -> files.put(name, decoded(base64)));
    files.put(rulesName(), source().text().getBytes(StandardCharsets.UTF_8));
    return Source.of(PLAN, YamlWriter.write(tree("plan"))).in(Folder.of(files));
  }

  /** The spreadsheet that a field holds as a name and bytes. */
  Source upload(String field) {
    Map<String, String> file = texts(field);
    String name = file.getOrDefault("name", field);
    return SpreadsheetBytes.read(
        name, new ByteArrayInputStream(decoded(file.getOrDefault("bytes", ""))));
  }

  private static byte[] decoded(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw Rejection.malformed("a file must be in Base64");
    }
  }

  Source source() {
    InputStream bytes = new ByteArrayInputStream(text("rules").getBytes(StandardCharsets.UTF_8));
    return Source.of(TYPED, Source.read("This text", bytes, quota.limits()).text());
  }

  /** The inputs of each run, from values as the command line takes them: "8", "1..30". */
  List<Map<String, InputValue>> sweep() {
    Map<String, List<InputValue>> values = new LinkedHashMap<>();
    texts("inputs")
        .forEach((name, text) -> values.put(name, Sweep.values(name, text, quota.limits())));
    return Sweep.combinations(values, quota.limits());
  }

  /** The rules, which can read no file, with limits fit for that many tables. */
  Rules rules(long tables) {
    return Rules.oddsOrRules(source(), Rules.Reach.SHIPPED_GAMES, quota.limitsFor(tables));
  }
}
