package rollbook.internal.report.model;

import java.util.List;

/** A part of a document. */
public sealed interface Block
    permits Block.Section,
        Block.Paragraph,
        Block.Outline,
        Block.Listing,
        DataTable,
        Grid,
        Chart,
        TreeDiagram {
  <R> R accept(Visitor<R> visitor);

  /** Handles every kind of block; each renderer is one. */
  interface Visitor<R> {
    R section(Section section);

    R paragraph(Paragraph paragraph);

    R outline(Outline outline);

    R listing(Listing listing);

    R table(DataTable table);

    R grid(Grid grid);

    R chart(Chart chart);

    R tree(TreeDiagram tree);
  }

  /** Blocks under a heading. Sections may nest. */
  record Section(String heading, List<Block> blocks) implements Block {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.section(this);
    }
  }

  /** What a paragraph is for. */
  enum Tone {
    PLAIN,
    /** A line that is never wrapped, as a rule file's {@code say} gives. */
    VERBATIM,
    /** What must be read with the figures. */
    NOTE,
    /** A doubt about the figures beside it. */
    WARNING
  }

  /** Sentences. */
  record Paragraph(String text, Tone tone) implements Block {
    /** The text, with a sign before it if it is a warning. */
    public String signed() {
      return tone == Tone.WARNING ? Cell.WARNING_SIGN + " " + text : text;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.paragraph(this);
    }
  }

  /** A list whose items may be indented, as rules that are said back are. */
  record Outline(List<Item> items) implements Block {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.outline(this);
    }
  }

  /** An item, and how many others it stands inside. */
  record Item(int depth, String text) {}

  /** Lines that keep their spacing: a file, a command, or lines of working. */
  record Listing(String text) implements Block {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.listing(this);
    }
  }

  static Block text(String text) {
    return new Paragraph(text, Tone.PLAIN);
  }

  static Block note(String text) {
    return new Paragraph(text, Tone.NOTE);
  }

  static Block warning(String text) {
    return new Paragraph(text, Tone.WARNING);
  }
}
