package rollbook.browser.build;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.teavm.tooling.TeaVMToolException;
import rollbook.internal.web.server.Assets;

/** Makes rollbook.html: the served page, with all that it names and the kernel written into it. */
public final class PageAssembler {
  private static final String RUNTIME = "/org/teavm/backend/wasm/wasm-gc-runtime.min.js";

  /**
   * Nothing may be fetched or sent. TeaVM's runtime makes functions from text, and a worker that
   * comes from a blob has its page's policy, so that must allow eval.
   */
  private static final String POLICY =
      "default-src 'none'; script-src %s 'unsafe-eval'; worker-src blob:; child-src blob:;"
          + " style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'";

  /** Of the jar's licence files, those of the libraries that are in the page too. */
  private static final Pattern NOTICES =
      Pattern.compile(
          "(NOTICE|Apache|BSD).*|(codemirror|d3).*LICENSE|(commons-|jackson-core).*NOTICE.*");

  private final List<String> scriptHashes = new ArrayList<>();
  private String page = text("index.html");

  private PageAssembler() {}

  /** Takes the folder of these classes, the folder of licences, and the file to write. */
  public static void main(String[] arguments) throws IOException, TeaVMToolException {
    String page =
        new PageAssembler()
            .assemble(KernelCompiler.compile(Path.of(arguments[0])), Path.of(arguments[1]));
    Files.writeString(Path.of(arguments[2]), page);
  }

  private String assemble(Path kernel, Path licences) throws IOException {
    String icon = "data:image/svg+xml;base64," + base64(Assets.read("icon.svg"));
    page = page.replace("/page/icon.svg", icon);
    StringBuilder scripts = new StringBuilder();
    replace("<link rel=\"stylesheet\" href=\"/page/(.*?)\">", name -> raw("style", "", text(name)));
    replace(
        "<script defer src=\"/page/(.*?)\"></script>",
        name -> {
          scripts.append(script("", text(name)));
          return "";
        });
    replace(
        "<script type=\"module\" src=\"/page/(.*?)\"></script>",
        name -> {
          scripts.append(script(" type=\"module\"", ScriptLinker.link(name, PageAssembler::text)));
          return "";
        });
    String worker = runtime() + "\n" + text("worker.js");
    String tail =
        notices(licences)
            + raw("script", " type=\"text/plain\" id=\"worker\"", worker)
            + raw("script", " type=\"text/plain\" id=\"kernel\"", base64(gzipped(kernel)))
            + scripts;
    String policy =
        "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n"
            .formatted(POLICY.formatted(String.join(" ", scriptHashes)));
    int title = page.indexOf("<title>");
    int end = page.lastIndexOf("</body>");
    return page.substring(0, title)
        + policy
        + page.substring(title, end)
        + tail
        + page.substring(end);
  }

  private void replace(String tag, UnaryOperator<String> byName) {
    page =
        Pattern.compile(tag)
            .matcher(page)
            .replaceAll(found -> Matcher.quoteReplacement(byName.apply(found.group(1))));
  }

  private String script(String attributes, String code) {
    scriptHashes.add("'sha256-" + base64(DigestUtils.sha256(code)) + "'");
    return raw("script", attributes, code);
  }

  /** An element whose content HTML has no way to escape. */
  private static String raw(String tag, String attributes, String content) {
    if (Pattern.compile("(?i)</?" + tag + "[\\s/>]").matcher(content).find()) {
      throw new IllegalStateException("This would end its element: " + content.substring(0, 80));
    }
    return "<" + tag + attributes + ">" + content + "</" + tag + ">\n";
  }

  private static String notices(Path licences) throws IOException {
    StringBuilder notices = new StringBuilder();
    try (Stream<Path> files = Files.walk(licences)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (NOTICES.matcher(licences.relativize(file).toString()).matches()) {
          notices.append(Files.readString(file)).append("\n\n");
        }
      }
    }
    return "<pre id=\"licences\" hidden>"
        + StringEscapeUtils.escapeHtml4(notices.toString())
        + "</pre>\n";
  }

  private static String runtime() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(PageAssembler.class.getResourceAsStream(RUNTIME))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** A browser reads every line end as LF before it hashes a script. */
  private static String text(String name) {
    return new String(Assets.read(name), StandardCharsets.UTF_8).replace("\r\n", "\n");
  }

  private static byte[] gzipped(Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      Files.copy(file, out);
    }
    return bytes.toByteArray();
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
