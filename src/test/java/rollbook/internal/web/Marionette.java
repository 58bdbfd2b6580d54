package rollbook.internal.web;

import static java.util.Map.entry;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.Command;
import org.openqa.selenium.remote.CommandExecutor;
import org.openqa.selenium.remote.ErrorCodec;
import org.openqa.selenium.remote.Response;
import org.openqa.selenium.support.ui.FluentWait;
import org.openqa.selenium.support.ui.Sleeper;

/**
 * Starts a headless Firefox, and passes Selenium's commands to it in its own protocol. That is
 * geckodriver's job, but Debian has no package of it.
 */
final class Marionette implements CommandExecutor {
  private static final Map<String, String> COMMANDS =
      Map.ofEntries(
          entry("newSession", "NewSession"),
          entry("setTimeout", "SetTimeouts"),
          entry("get", "Navigate"),
          entry("refresh", "Refresh"),
          entry("executeScript", "ExecuteScript"),
          entry("executeAsyncScript", "ExecuteAsyncScript"),
          entry("findElement", "FindElement"),
          entry("clickElement", "ElementClick"),
          entry("sendKeysToElement", "ElementSendKeys"),
          entry("isElementEnabled", "IsElementEnabled"),
          entry("isElementDisplayed", "IsElementDisplayed"),
          entry("actions", "PerformActions"),
          entry("getCurrentWindowHandle", "GetWindowHandle"),
          entry("newWindow", "NewWindow"),
          entry("switchToWindow", "SwitchToWindow"),
          entry("close", "CloseWindow"),
          entry("screenshot", "TakeScreenshot"));

  private final Json json = new Json();
  private final Process firefox;
  private final Socket socket;
  private final InputStream in;

  Marionette(File program, Path folder, Duration patience) throws IOException {
    Path profile = Files.createDirectories(folder.resolve("profile"));
    Files.writeString(
        profile.resolve("user.js"),
        """
        user_pref("marionette.port", 0);
        user_pref("browser.download.folderList", 2);
        user_pref("browser.download.alwaysOpenPanel", false);
        user_pref("browser.download.dir", %s);
        """
            .formatted(json.toJson(folder.toString())));
    firefox =
        new ProcessBuilder(
                program.getPath(),
                "--headless",
                "--marionette",
                "--no-remote",
                "--width=1280",
                "--height=900",
                "--profile",
                profile.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Path port = profile.resolve("MarionetteActivePort");
    try {
      new FluentWait<>(port.toFile(), Clock.systemUTC(), Sleeper.SYSTEM_SLEEPER)
          .withTimeout(patience)
          .until(file -> file.length() > 0);
      int number = Integer.parseInt(Files.readString(port).strip());
      socket = new Socket(InetAddress.getLoopbackAddress(), number);
      in = new BufferedInputStream(socket.getInputStream());
      receive();
    } catch (IOException | RuntimeException e) {
      firefox.destroy();
      throw e;
    }
  }

  @Override
  public Response execute(Command command) throws IOException {
    Response response = new Response();
    response.setState("success");
    response.setSessionId("firefox");
    if (command.getName().equals("quit")) {
      send("Marionette:Quit", Map.of());
      firefox.onExit().join();
      socket.close();
      return response;
    }
    Map<String, Object> parameters = new HashMap<>(command.getParameters());
    if (parameters.get("value") instanceof CharSequence[] keys) {
      parameters.put("text", String.join("", keys));
    }
    boolean starting = command.getName().equals("newSession");
    String name = Objects.requireNonNull(COMMANDS.get(command.getName()), command.getName());
    send("WebDriver:" + name, starting ? Map.of() : parameters);
    List<?> answer = json.toType(receive(), List.class);
    if (answer.get(2) != null) {
      throw ErrorCodec.createDefault().decode(Map.of("value", answer.get(2)));
    }
    Object result = answer.get(3);
    response.setValue(
        result instanceof Map<?, ?> map && map.containsKey("value") ? map.get("value") : result);
    return response;
  }

  /** A message is its length, a colon, and that many bytes of JSON. */
  private void send(String name, Map<String, Object> parameters) throws IOException {
    byte[] body = json.toJson(List.of(0, 1, name, parameters)).getBytes(StandardCharsets.UTF_8);
    socket.getOutputStream().write((body.length + ":").getBytes(StandardCharsets.UTF_8));
    socket.getOutputStream().write(body);
  }

  private String receive() throws IOException {
    int length = 0;
    for (int digit = in.read(); digit != ':'; digit = in.read()) {
      if (digit < 0) {
        throw new EOFException("Firefox has gone");
      }
      length = 10 * length + digit - '0';
    }
    return new String(in.readNBytes(length), StandardCharsets.UTF_8);
  }
}
