package rollbook.internal.syntax;

import rollbook.internal.source.Source;

/** A parsed rule file. */
public record Script(Source source) {}
