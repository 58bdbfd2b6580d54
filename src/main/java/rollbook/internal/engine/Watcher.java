package rollbook.internal.engine;

import java.util.List;
import java.util.function.Supplier;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;

/** A monitor that also shows figures as they grow. */
public interface Watcher extends Monitor {
  /** Called often. Getting the runs so far has a cost, and can be done only during the call. */
  void grown(Supplier<List<Run>> runs);
}
