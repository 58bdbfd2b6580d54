package rollbook.internal.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Source;

/**
 * What is posted to a route.
 *
 * @param inputs each value as the command line takes it: "8", "1..30"
 */
record Request(
    Source source, Map<String, String> inputs, Settings.Mode mode, long seed, Format format) {
  static final String SOURCE_NAME = "<rules>";
  private static final List<String> FIELDS = List.of("rules", "inputs", "mode", "seed", "format");
  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** What a run gives. The last two are for the page alone. */
  enum Format {
    JSON,
    CSV,
    SVG,
    PNG,
    HTML,
    PAGE,
    FRAMES
  }

  static Request read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Budgets.REQUEST_BYTES + 1);
    if (bytes.length > Budgets.REQUEST_BYTES) {
      String limit = Budgets.LIMITS.fileTooLarge("This text").diagnostics().get(0).message();
      throw new Rejection(413, "limit", limit);
    }
    JsonNode json;
    try {
      json = MAPPER.readTree(bytes);
    } catch (JsonProcessingException e) {
      throw Rejection.malformed("it is not JSON");
    }
    if (!json.path("rules").isTextual()) {
      throw Rejection.malformed("`rules` must be text");
    }
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!FIELDS.contains(field.getKey())) {
        throw Rejection.malformed("its only fields are " + String.join(", ", FIELDS));
      }
    }
    return new Request(
        source(json.path("rules").asText()),
        inputs(json.path("inputs")),
        choice(json, "mode", Settings.Mode.BOTH),
        seed(json.path("seed")),
        choice(json, "format", Format.JSON));
  }

  private static Source source(String rules) {
    InputStream bytes = new ByteArrayInputStream(rules.getBytes(StandardCharsets.UTF_8));
    return Source.of(SOURCE_NAME, Source.read("This text", bytes, Budgets.LIMITS).text());
  }

  private static Map<String, String> inputs(JsonNode json) {
    if (!json.isObject() && !json.isMissingNode()) {
      throw Rejection.malformed("`inputs` must give each name a value");
    }
    Map<String, String> inputs = new LinkedHashMap<>();
    json.properties().forEach(input -> inputs.put(input.getKey(), input.getValue().asText()));
    return inputs;
  }

  private static long seed(JsonNode json) {
    try {
      return json.isMissingNode() ? Settings.freshSeed() : Long.parseLong(json.asText());
    } catch (NumberFormatException e) {
      throw Rejection.malformed("`seed` must be a whole number of up to 18 digits");
    }
  }

  private static <E extends Enum<E>> E choice(JsonNode json, String field, E standard) {
    StringJoiner words = new StringJoiner(", ");
    for (E choice : standard.getDeclaringClass().getEnumConstants()) {
      if (choice.name().equalsIgnoreCase(json.path(field).asText(standard.name()))) {
        return choice;
      }
      words.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw Rejection.malformed("`" + field + "` must be one of " + words);
  }

  /** The inputs of each run. */
  List<Map<String, Long>> sweep() {
    Map<String, List<Long>> values = new LinkedHashMap<>();
    inputs.forEach((name, text) -> values.put(name, Sweep.values(name, text, Budgets.LIMITS)));
    return Sweep.combinations(values, Budgets.LIMITS);
  }

  /** The rules, which can read no file, with limits fit for that many tables. */
  Rules rules(int tables) {
    return Rules.load(source, Rules.Reach.SHIPPED_GAMES, Budgets.limits(tables));
  }
}
