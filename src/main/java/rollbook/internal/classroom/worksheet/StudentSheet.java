package rollbook.internal.classroom.worksheet;

import java.util.List;
import java.util.Map;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.source.InputValue;

/**
 * One student's numbers, and the answers that go with them.
 *
 * @param inputs all of the game's
 * @param keys one for each question that is not a written one
 */
public record StudentSheet(Student student, Map<String, InputValue> inputs, List<AnswerKey> keys) {}
