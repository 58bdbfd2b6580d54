package rollbook.browser;

import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;
import rollbook.internal.web.api.Job;
import rollbook.internal.web.api.Quota;
import rollbook.internal.web.api.Reply;
import rollbook.internal.web.api.Route;

/** What worker.js calls. The page cancels work by ending the worker. */
public final class Kernel {
  /** Takes each reply to one request: any that give the figures so far, and then the last. */
  @JSFunctor
  public interface Listener extends JSObject {
    void take(boolean last, int status, Int8Array body);
  }

  private Kernel() {}

  @JSExport
  public static void answer(String route, String request, Listener listener) {
    Job job =
        new Job(Quota.OWN_COMPUTER) {
          @Override
          protected void send(Reply interim) {
            pass(interim, false, listener);
          }
        };
    pass(
        replying(() -> Route.named(route).answer(request.getBytes(StandardCharsets.UTF_8), job)),
        true,
        listener);
  }

  private static Reply replying(Supplier<Reply> work) {
    try {
      return work.get();
    } catch (RuntimeException failure) {
      return Reply.explaining(failure);
    }
  }

  private static void pass(Reply reply, boolean last, Listener listener) {
    listener.take(last, reply.status(), Int8Array.copyFromJavaArray(reply.body()));
  }
}
