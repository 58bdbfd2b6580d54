package rollbook.internal.report.model;

import java.util.List;

/**
 * Anything that a user reads, in any format. Its texts may be a user's own; renderers escape them.
 *
 * @param subtitle a line under the title, such as the inputs and the seed; may be empty, as may the
 *     title
 */
public record Document(String title, String subtitle, List<Block> blocks) {}
