package rollbook.internal.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.block.BlockBorder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.PaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;

/** One chart, with its title, its key and the small print that says where its figures came from. */
final class Panel {
  static final int WIDTH = 800;

  static {
    // Otherwise the upright axis's name is drawn as outlines, and is no text in an SVG.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
  }

  private final Plot plot;
  private final String title;
  private final String caption;
  private final String interval;
  private boolean titled = true;

  /** The heading, if there is one, goes before the plot's own title. */
  Panel(Plot plot, String heading, Results results) {
    this.plot = plot;
    this.title =
        heading.isEmpty() || heading.equals("Odds of " + plot.across())
            ? plot.title()
            : ChartStyle.label(heading, 60) + ": " + plot.title();
    List<Run.Sampling> samplings =
        results.runs().stream().map(Run::sampling).filter(Objects::nonNull).toList();
    this.interval =
        samplings.isEmpty() ? "" : Figures.share(samplings.get(0).confidence()) + " interval";
    List<String> sentences = new ArrayList<>();
    Map<String, Long> fixed = new Layout(results.runs()).fixed();
    if (!fixed.isEmpty()) {
      sentences.add("With " + Inputs.text(fixed) + ".");
    }
    sentences.add(key());
    if (plot.hasSimulated() && !(plot.shape() == Plot.Shape.GRID && plot.hasExact())) {
      samplings.stream().findFirst().ifPresent(first -> sentences.add(trials(first.seed())));
      if (samplings.stream().anyMatch(Run.Sampling::partial)) {
        sentences.add("The simulation was stopped early.");
      }
    }
    if (samplings.size() > 1 && plot.shape() == Plot.Shape.LINES && plot.hasSimulated()) {
      sentences.add("The runs share that seed, so their errors may lean the same way.");
    }
    sentences.addAll(plot.notes());
    this.caption = String.join(" ", sentences).replaceAll(" +", " ").strip();
  }

  /** Leaves the title to a heading above the chart. */
  Panel untitled() {
    titled = false;
    return this;
  }

  private String trials(long seed) {
    long[] counts =
        plot.points().mapToLong(Plot.Point::trials).filter(n -> n > 0).sorted().toArray();
    long most = counts.length == 0 ? 0 : counts[counts.length - 1];
    boolean spread = most > 0 && counts[0] < most && plot.shape() != Plot.Shape.CONVERGENCE;
    return "From "
        + (spread ? Figures.count(counts[0]) + " to " : "")
        + Figures.count(most, "trial")
        + (plot.shape() == Plot.Shape.LINES || spread ? " each" : "")
        + ", seed "
        + seed
        + ".";
  }

  private String key() {
    boolean both = plot.hasExact() && plot.hasSimulated();
    boolean bounded = plot.points().anyMatch(point -> !Double.isNaN(point.low()));
    boolean partly = plot.points().anyMatch(point -> Double.isNaN(point.exact()));
    String where = partly ? " where that is known" : "";
    return switch (plot.shape()) {
      case GRID -> plot.hasExact() ? "The chances are exact." : "The chances are simulated.";
      case BARS ->
          both
              ? "The figures beside the bars are exact" + where + "."
              : plot.hasExact() ? "The figures are exact." : "";
      case LINES -> {
        if (!plot.hasSimulated()) {
          yield "The figures are exact.";
        }
        yield (both ? "Lines are exact" + where + ". " : "")
            + (LineDrawing.isRoomy(plot)
                ? "Dots are simulated" + (bounded ? ", with their " + interval + "s." : ".")
                : bounded ? "Bands are the simulation's " + interval + "s." : "");
      }
      default -> "";
    };
  }

  /** What the chart shows, for a reader who cannot see it. */
  String description() {
    return ChartStyle.label(title + ". " + caption, 600);
  }

  int height() {
    int legend = plot.traces().stream().mapToInt(trace -> trace.name().length() + 8).sum() / 90;
    int lines = title.length() / 70 + caption.length() / 110;
    return 18 * lines
        + switch (plot.shape()) {
          case BARS -> 175 + 30 * plot.traces().get(0).points().size();
          case GRID -> Math.max(300, 150 + Math.min(900, 24 * plot.traces().size()));
          case LINES -> 440 + 20 * legend;
          case CONVERGENCE -> 360;
          case HISTOGRAM -> 420;
        };
  }

  void draw(Graphics2D canvas, int top) {
    XYPlot drawn =
        switch (plot.shape()) {
          case HISTOGRAM -> BarDrawing.histogram(plot, interval);
          case BARS -> BarDrawing.bars(plot, interval);
          case GRID -> BarDrawing.grid(plot);
          case LINES -> LineDrawing.lines(plot);
          case CONVERGENCE -> LineDrawing.convergence(plot, interval);
        };
    JFreeChart chart = new JFreeChart(null, ChartStyle.TITLE, drawn, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(10, 8, 8, 32));
    if (titled) {
      chart.setTitle(text(ChartStyle.label(title, 140), ChartStyle.TITLE, ChartStyle.INK, 2));
    }
    chart.addSubtitle(
        text(ChartStyle.label(caption, 500), ChartStyle.SMALL, ChartStyle.FAINT_INK, 8));
    if (drawn.getRenderer() instanceof XYBlockRenderer blocks) {
      chart.addSubtitle(scale(blocks.getPaintScale()));
    } else {
      LegendTitle legend = new LegendTitle(drawn);
      legend.setPosition(RectangleEdge.BOTTOM);
      legend.setFrame(BlockBorder.NONE);
      legend.setItemFont(ChartStyle.SMALL);
      legend.setItemPaint(ChartStyle.INK);
      legend.setItemLabelPadding(new RectangleInsets(2, 4, 2, 16));
      chart.addSubtitle(legend);
    }
    chart.draw(canvas, new Rectangle2D.Double(0, top, WIDTH, height()));
  }

  private static TextTitle text(String text, Font font, Color ink, int below) {
    TextTitle title = new TextTitle(text, font);
    title.setPaint(ink);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(0, 10, below, 0);
    return title;
  }

  private static PaintScaleLegend scale(PaintScale shades) {
    NumberAxis axis = ChartStyle.numbers("chance", 0, shades.getUpperBound(), false, true);
    PaintScaleLegend scale = new PaintScaleLegend(shades, axis);
    scale.setPosition(RectangleEdge.RIGHT);
    scale.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
    scale.setMargin(10, 10, 50, 0);
    scale.setSubdivisionCount(32);
    return scale;
  }
}
