package rollbook.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class YamlWriterTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "each 2, 3 or 12 pays 1",
        "Does roll #1 win: yes or no?",
        "{dice} dice",
        "“Doubles”",
        "- 3",
        "20%..80%",
        "010",
        "*star* & 'quote' \"twice\" \\",
        "Zoë 🎲",
        "if sum > 3\n  win\nend"
      })
  void aTextIsReadBackAsAKeyAndAsAnItem(String text) {
    String written = YamlWriter.write(Map.of(text, List.of(text)));
    Yaml.Entry entry = Yaml.read(Source.of("a.yaml", written), Limits.STANDARD).entries().get(0);
    assertThat(entry.name()).as(written).isEqualTo(text);
    assertThat(entry.value().items().get(0).text()).as(written).isEqualTo(text);
  }
}
