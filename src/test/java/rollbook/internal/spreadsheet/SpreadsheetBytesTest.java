package rollbook.internal.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.source.Refusal;

class SpreadsheetBytesTest {
  private static final String BASE = "http://schemas.openxmlformats.org";

  private static String read(String name, byte[] bytes) {
    return SpreadsheetBytes.read(name, new ByteArrayInputStream(bytes)).text();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Zoë",
        "José García",
        "O’Neil",
        "Jürgen Strauß",
        "Søren Ågård",
        "Bo,£1.39",
        "Šimon",
        "李雷",
        "Łukasz",
        "Иван",
        "Nguyễn"
      })
  void textIsTheSameHoweverExcelSavedIt(String name) {
    String text = "Name,Q1\nAda,0.3\n" + name + ",0.5\n";
    for (String encoding : List.of("UTF-8", "x-UTF-16LE-BOM", "windows-1252")) {
      Charset charset = Charset.forName(encoding);
      if (charset.newEncoder().canEncode(text)) {
        assertThat(read("a.csv", text.getBytes(charset))).as(encoding).isEqualTo(text);
      }
    }
  }

  @Test
  void aWorkbooksCellsAreReadAsTheyWereTyped() throws IOException {
    String link =
        "<Relationships xmlns='%s/package/2006/relationships'><Relationship Id='r1'"
            + " Type='%1$s/officeDocument/2006/relationships/%s' Target='%s'/></Relationships>";
    String part =
        "<Override PartName='/xl/%s.xml'"
            + " ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml'/>";
    Map<String, String> parts =
        Map.of(
            "[Content_Types].xml",
            "<Types>"
                + part.formatted("workbook", "sheet.main")
                + part.formatted("styles", "styles")
                + "</Types>",
            "xl/workbook.xml",
            "<workbook xmlns:r='"
                + BASE
                + "/officeDocument/2006/relationships'><sheets><sheet name='S' sheetId='1'"
                + " r:id='r1'/></sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
            link.formatted(BASE, "worksheet", "worksheets/sheet1.xml"),
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='10'/><xf"
                + " numFmtId='16'/></cellXfs></styleSheet>",
            "xl/worksheets/sheet1.xml",
            """
            <worksheet><sheetData><row r='2'>
            <c r='A2' t='inlineStr'><is><t>Lee, Sam</t></is></c><c r='C2'><v>0.47239999999999999</v></c>
            <c r='D2' s='1'><v>0.357</v></c><c r='E2' s='2'><v>46156</v></c>
            </row></sheetData></worksheet>\
            """);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> one : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(one.getKey()));
        zip.write(one.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    assertThat(read("a.xlsx", bytes.toByteArray()))
        .isEqualTo("\n\"Lee, Sam\",,0.4724,35.7%,2026-05-14 00:00:00\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.xlsx", "a.xls", "a.csv"})
  void whatIsNoTableIsRefused(String name) {
    assertThatThrownBy(() -> read(name, new byte[] {'P', 'K', 3, 4, 0, 0}))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("cannot be read as a table");
  }
}
