package rollbook.internal.web.server;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;
import rollbook.internal.web.api.Reply;

/** Whoever waits for the answer to a request whose body has been read. */
final class Caller {
  private final Context context;
  private final EndPoint socket;
  private boolean previewed;

  Caller(Context context) {
    this.context = context;
    this.socket =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
  }

  /**
   * Sends a line of JSON, if there is one, ahead of the answer. That fixes the status, so the page
   * knows a refusal by its body.
   */
  void preview(@Nullable Reply interim) {
    if (interim != null) {
      previewed = true;
      write(interim.body());
      write(new byte[] {'\n'});
    }
  }

  void answer(Reply reply) {
    if (previewed) {
      write(reply.body());
    } else {
      context.status(reply.status()).contentType(reply.type()).result(reply.body());
    }
  }

  private void write(byte[] bytes) {
    try {
      context.contentType("application/x-ndjson");
      context.res().getOutputStream().write(bytes);
      context.res().flushBuffer();
    } catch (IOException gone) {
      socket.close();
    }
  }

  /**
   * Whether the connection has been closed, as it is by a newer edit or a closed tab. Jetty reads
   * nothing while a request is being handled, so it would not notice.
   */
  boolean hasLeft() {
    try {
      int read = socket.fill(BufferUtil.allocate(1));
      if (read > 0) {
        // That byte began another request, which the caller must now send again.
        context.header("Connection", "close");
      }
      return read < 0;
    } catch (IOException reset) {
      return true;
    }
  }
}
