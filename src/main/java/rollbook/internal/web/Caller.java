package rollbook.internal.web;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** Whoever waits for the answer to a request whose body has been read. */
final class Caller {
  private final Context context;
  private final EndPoint socket;

  Caller(Context context) {
    this.context = context;
    this.socket =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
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
