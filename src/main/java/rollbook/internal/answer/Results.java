package rollbook.internal.answer;

import java.util.List;

/** All that one command computed: one run, or one for each case, swept value and variant. */
public record Results(String game, List<Run> runs) {}
