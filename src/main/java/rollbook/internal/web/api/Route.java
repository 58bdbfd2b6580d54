package rollbook.internal.web.api;

import java.util.Locale;
import java.util.function.BiFunction;
import rollbook.internal.source.Refusal;

/** What can be asked. Only {@link #RUN} is for other programs than the page, and stays as it is. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
public enum Route {
  START((request, job) -> Opening.with(null, job.quota())),
  CHECK(Review::of),
  MEND(Review::mended),
  RUN(Runs::forProgram),
  SHOW(Runs::forPage),
  ROLL(Rolls::once),
  READ(Plans::read),
  WRITE(Plans::write),
  SHEETS((request, job) -> new Lessons(request).sheets(job)),
  MARKS((request, job) -> new Lessons(request).marks(job)),
  FIT((request, job) -> new Lessons(request).fit(job));

  private final BiFunction<Request, Job, Reply> work;

  Route(BiFunction<Request, Job, Reply> work) {
    this.work = work;
  }

  public static Route named(String name) {
    for (Route route : values()) {
      if (route.name().toLowerCase(Locale.ROOT).equals(name)) {
        return route;
      }
    }
    throw Rejection.noSuchPage();
  }

  /** Answers a request in JSON, or throws what {@link Reply#explaining} words. */
  public Reply answer(byte[] json, Job job) {
    Request request = new Request(json, job.quota());
    try {
      return work.apply(request, job);
    } catch (Refusal refusal) {
      return Reply.refusing(422, refusal.diagnostics(), request.rulesName());
    }
  }
}
