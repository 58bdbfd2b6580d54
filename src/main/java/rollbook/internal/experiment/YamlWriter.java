package rollbook.internal.experiment;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Writes maps, lists and texts so that {@link Yaml} reads the same back. */
public final class YamlWriter {
  private YamlWriter() {}

  public static String write(Object tree) {
    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    StringWriter text = new StringWriter();
    Emitter emitter = new Emitter(text, options);
    try {
      emitter.emit(new StreamStartEvent(null, null));
      emitter.emit(new DocumentStartEvent(null, null, false, null, null));
      write(tree, emitter);
      emitter.emit(new DocumentEndEvent(null, null, false));
      emitter.emit(new StreamEndEvent(null, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Object tree, Emitter emitter) throws IOException {
    if (tree instanceof Map<?, ?> map) {
      emitter.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getKey(), emitter);
        write(entry.getValue(), emitter);
      }
      emitter.emit(new MappingEndEvent(null, null));
    } else if (tree instanceof List<?> list) {
      emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
      for (Object item : list) {
        write(item, emitter);
      }
      emitter.emit(new SequenceEndEvent(null, null));
    } else {
      String text = tree.toString().strip();
      // A plain value would lose the curly quotes round it. The emitter quotes what else needs it.
      ScalarStyle style =
          text.contains("\n")
              ? ScalarStyle.LITERAL
              : text.matches("[“„‘].*") ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
      emitter.emit(
          new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style));
    }
  }
}
