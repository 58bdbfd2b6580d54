package rollbook.internal.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.util.ShapeUtils;
import rollbook.internal.report.text.Printable;

/** The colours, type and axes that all charts share. */
final class ChartStyle {
  static final Color INK = new Color(0x1a1a1a);
  static final Color FAINT_INK = new Color(0x555555);
  static final Color RULE = new Color(0xe2e2e2);
  static final Color BAR = new Color(0x56b4e9);
  static final Color EXACT = new Color(0xd55e00);
  static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  static final Font SMALL = TEXT.deriveFont(12f);
  static final Font TITLE = TEXT.deriveFont(Font.BOLD, 16f);

  /** Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for yellow. */
  private static final int[] COLOURS = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x8c8c8c
  };

  private static final float[][] DASHES = {{9, 4}, {2, 3}, {9, 3, 2, 3}};

  private ChartStyle() {}

  static Color colour(int trace) {
    return new Color(COLOURS[trace % COLOURS.length]);
  }

  /** Lines differ by dashes and markers too, for a page that is printed in grey. */
  static BasicStroke line(int trace) {
    int pattern = trace % (DASHES.length + 1);
    float[] dashes = pattern == 0 ? null : DASHES[pattern - 1];
    return new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
  }

  static Shape marker(int trace) {
    return switch (trace % 5) {
      case 0 -> circle(3.2);
      case 1 -> new Rectangle2D.Double(-2.8, -2.8, 5.6, 5.6);
      case 2 -> ShapeUtils.createUpTriangle(3.4f);
      case 3 -> ShapeUtils.createDiamond(3.8f);
      default -> ShapeUtils.createDownTriangle(3.4f);
    };
  }

  static Shape circle(double radius) {
    return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
  }

  /** A user's text, on one line of at most so many characters, all of them legal in XML. */
  static String label(String text, int most) {
    String safe = Printable.inXml(text);
    int length = safe.codePointCount(0, safe.length());
    // Names that are cut short differ most often at their ends.
    return length <= most
        ? safe
        : safe.substring(0, safe.offsetByCodePoints(0, most / 2))
            + "…"
            + safe.substring(safe.offsetByCodePoints(0, length - (most - 1) / 2));
  }

  static XYPlot plot(ValueAxis across, ValueAxis up) {
    XYPlot plot = new XYPlot(null, across, up, null);
    plot.setBackgroundPaint(Color.WHITE);
    plot.setOutlineVisible(false);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinePaint(RULE);
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    return plot;
  }

  /** An axis of numbers, ticked only at whole ones if so asked. */
  static NumberAxis numbers(String name, double from, double to, boolean whole, boolean chance) {
    NumberAxis axis = styled(new NumberAxis(), name);
    double least = Math.max(Math.abs(from), Math.abs(to)) * 1e-14;
    double end = to - from > least ? to : from + (least == 0 ? 1 : least);
    axis.setRange(from, end);
    axis.setTickLabelInsets(new RectangleInsets(5, 4, 5, 4));
    axis.setStandardTickUnits(new NumberTickUnitSource(whole));
    axis.setNumberFormatOverride(new Ticks(chance, Math.max(Math.abs(from), Math.abs(end))));
    return axis;
  }

  static SymbolAxis names(String name, List<String> names, int most) {
    String[] labels = names.stream().map(one -> label(one, most)).toArray(String[]::new);
    SymbolAxis axis = styled(new SymbolAxis("", labels), name);
    axis.setGridBandsVisible(false);
    axis.setRange(-0.5, labels.length - 0.5);
    return axis;
  }

  static <A extends Axis> A styled(A axis, String name) {
    axis.setLabel(label(name, 45));
    axis.setLabelFont(TEXT);
    axis.setLabelPaint(INK);
    axis.setLabelInsets(new RectangleInsets(3, 6, 3, 6));
    axis.setTickLabelFont(SMALL);
    axis.setTickLabelPaint(INK);
    axis.setAxisLinePaint(FAINT_INK);
    axis.setTickMarkPaint(FAINT_INK);
    return axis;
  }

  /** Writes an axis's round numbers, the same in every locale. */
  static final class Ticks extends NumberFormat {
    private static final long serialVersionUID = 1L;

    private final boolean percent;
    private final boolean scientific;

    /** The size of the axis's largest number decides whether powers of ten are used. */
    Ticks(boolean chance, double size) {
      this.scientific = size < 1e-5 || size >= 1e15;
      this.percent = chance && !scientific;
    }

    @Override
    public StringBuffer format(double number, StringBuffer text, FieldPosition unused) {
      if (percent && number > 1 + 1e-9) {
        // No chance is above 100%; the blank is as wide as the ticks that are spaced by it.
        return text.append(" ".repeat(10));
      }
      BigDecimal value = new BigDecimal(number).round(new MathContext(15)).stripTrailingZeros();
      String pattern =
          scientific ? "0.############E0" : percent ? "0.##########%" : "#,##0.##########";
      DecimalFormat format =
          new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
      return text.append(
          value.signum() == 0 && !percent ? "0" : format.format(value).replace('E', 'e'));
    }

    @Override
    public StringBuffer format(long number, StringBuffer text, FieldPosition unused) {
      return format((double) number, text, unused);
    }

    @Override
    public Number parse(String text, ParsePosition position) {
      throw new UnsupportedOperationException("ticks are only written");
    }
  }
}
