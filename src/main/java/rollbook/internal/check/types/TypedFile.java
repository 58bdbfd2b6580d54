package rollbook.internal.check.types;

import java.util.List;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.source.Limits;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;

/**
 * A file whose types have been checked for one set of inputs.
 *
 * @param questions the file's own, after any standard ones
 * @param asked what checking the file's own questions found
 * @param lastRoll the roll when a trial ends; of unknown type if there is no one such roll
 */
public record TypedFile(
    TypedBody trial,
    List<Declaration.Asking> questions,
    Findings asked,
    Expression lastRoll,
    DeclaredDice dice,
    ConstantEvaluator constants,
    Limits limits) {
  public FileSymbols symbols() {
    return trial.scope().file();
  }
}
