package rollbook.internal.simulate.interpret;

import java.util.List;
import rollbook.internal.core.Deck;
import rollbook.internal.simulate.stats.TrialLayout;
import rollbook.internal.source.Limits;

/**
 * A planned program, and the room that a {@link Machine} needs to run it.
 *
 * @param pools the listed pools
 * @param cells for large fractions
 * @param slots the length of {@link Machine#slots}
 */
public record TrialPlan(
    Node root,
    int registers,
    int pools,
    int cells,
    int slots,
    RollAhead ahead,
    List<Deck> decks,
    TrialLayout layout,
    Limits limits) {}
