package rollbook.internal.web.api;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import rollbook.internal.classroom.worksheet.Prose;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.experiment.YamlWriter;
import rollbook.internal.source.Source;

/**
 * Between a YAML file and the tree of maps, lists and texts that the page's forms edit. The page
 * runs only the YAML that it would save, so the command line gives the same.
 */
final class Plans {
  private static final Set<String> SENTENCES =
      Set.of("ask", "title", "introduction", "wording", "written");

  private Plans() {}

  static Reply read(Request request, Job job) {
    Source file = Source.of(request.text("name"), request.text("yaml"));
    Map<String, Object> plan = new LinkedHashMap<>();
    for (Yaml.Entry entry : Yaml.read(file, job.quota().limits()).entries()) {
      if (!entry.value().isEmpty()) {
        plan.put(entry.name().toLowerCase(Locale.ROOT), tree(entry.value(), entry.name()));
      }
    }
    return Reply.json("plan", plan);
  }

  static Reply write(Request request, Job job) {
    return Reply.json("yaml", YamlWriter.write(request.tree("plan")));
  }

  private static Object tree(Yaml value, String key) {
    if (value.isList()) {
      return value.items().stream().map(item -> tree(item, "")).toList();
    }
    if (value.isMap()) {
      Map<String, Object> map = new LinkedHashMap<>();
      value.entries().forEach(entry -> map.put(entry.name(), tree(entry.value(), entry.name())));
      return map;
    }
    if (value.isEmpty()) {
      return "";
    }
    return SENTENCES.contains(key.toLowerCase(Locale.ROOT)) ? Prose.text(value) : value.text();
  }
}
