package dev.trcprof.event;

import dev.trcprof.input.Line;
import dev.trcprof.model.Counter;
import dev.trcprof.model.Location;
import dev.trcprof.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of a GBase step or an Oracle row source. A reader fills it in; it becomes part of an
 * {@link Operation}, whose components say what each figure means.
 */
public final class Step {
  /** The time or rows of a step for which the trace gives none. */
  public static final long UNKNOWN = -1;

  /** What stands for the name of a GBase step of unknown wording. */
  public static final String UNKNOWN_NAME = "Other step";

  /** The setting of an Oracle plan's first step that holds a mode other than the default. */
  public static final String OPTIMIZER_MODE = "optimizerMode";

  private final Counters counters = new Counters();
  private String name;
  private @Nullable String comparableName;
  private Line line;
  private boolean quotable = true;
  private int number;
  private long startMicros;
  private long totalMicros = UNKNOWN;
  private long rows = UNKNOWN;
  private List<Step> children = List.of();
  private List<Operation.Trait> traits = List.of();
  private Map<String, String> settings = Map.of();
  private List<Operation.Round> rounds = List.of();
  private List<Operation.Share> workers = List.of();
  private List<Operation.Table> tables = List.of();
  private List<Operation.Condition> conditions = List.of();
  private List<String> notes = List.of();
  private List<Line> details = List.of();

  /** A step that {@code line} reports. Pass a copy of a line if the step may be held for long. */
  public Step(String name, Line line) {
    this.name = name;
    this.line = line;
  }

  public String name() {
    return name;
  }

  /** Its name, unless that is raw text of unknown wording, which may be private. */
  public String publicName() {
    return is(Operation.Trait.UNKNOWN) ? UNKNOWN_NAME : name;
  }

  /** The name by which trees are told apart: its own, unless that holds something of one run. */
  String comparableName() {
    return comparableName == null ? name : comparableName;
  }

  public void setComparableName(String comparableName) {
    this.comparableName = comparableName;
  }

  public Line line() {
    return line;
  }

  /** Gives a step that began under one name the name and the line that end it. */
  public void reportedBy(String name, Line line) {
    this.name = name;
    this.line = line;
  }

  /** Its line, with the text unless the step is unknown or has no line of its own. */
  public Location location() {
    return quotableLine().quote();
  }

  /** The line of its {@link #location()}. */
  public Line quotableLine() {
    return quotable ? line : line.withoutText();
  }

  /** Its place in its tree, from 1, once a {@link StepTree} holds it. */
  public int number() {
    return number;
  }

  void setNumber(int number) {
    this.number = number;
  }

  /** When a GBase step began, on its session's clock. */
  public long startMicros() {
    return startMicros;
  }

  public void setStartMicros(long startMicros) {
    this.startMicros = startMicros;
  }

  public long totalMicros() {
    return totalMicros;
  }

  public void setTotalMicros(long totalMicros) {
    this.totalMicros = totalMicros;
  }

  /** Its time less its children's; 0 if that is negative or unknown. */
  public long selfMicros() {
    long self = totalMicros;
    for (int i = 0; i < children.size(); i++) {
      self -= Math.max(0, children.get(i).totalMicros);
    }
    return Math.max(0, self);
  }

  public long rows() {
    return rows;
  }

  public void setRows(long rows) {
    this.rows = rows;
  }

  /** Its figures. The {@code SELF_} counters are derived later: see {@link #self}. */
  public Counters counters() {
    return counters;
  }

  /** A counter that includes the children's, less theirs. */
  public long self(Counter counter) {
    long self = counters.get(counter);
    for (Step child : children) {
      self -= child.counters.get(counter);
    }
    return Math.max(0, self);
  }

  public List<Step> children() {
    return children;
  }

  public void addChild(Step child) {
    children = with(children, child);
  }

  public List<Operation.Trait> traits() {
    return traits;
  }

  public boolean is(Operation.Trait trait) {
    return traits.contains(trait);
  }

  public void mark(Operation.Trait trait) {
    if (!is(trait)) {
      traits = with(traits, trait);
      quotable &= trait == Operation.Trait.UNFINISHED || trait == Operation.Trait.PREDICTED;
    }
  }

  public Map<String, String> settings() {
    return settings;
  }

  /** Records a choice of the server. Neither string may be raw trace text. */
  public void setSetting(String setting, String value) {
    if (settings.isEmpty()) {
      settings = Map.of(setting, value);
    } else {
      settings = new TreeMap<>(settings);
      settings.put(setting, value);
    }
  }

  public List<Operation.Round> rounds() {
    return rounds;
  }

  public void setRounds(List<Operation.Round> rounds) {
    this.rounds = rounds;
  }

  public List<Operation.Share> workers() {
    return workers;
  }

  public void setWorkers(List<Operation.Share> workers) {
    this.workers = workers;
  }

  public List<Operation.Table> tables() {
    return tables;
  }

  public void addTable(Operation.Table table) {
    tables = with(tables, table);
  }

  public List<Operation.Condition> conditions() {
    return conditions;
  }

  public void addCondition(Operation.Condition condition) {
    conditions = with(conditions, condition);
  }

  public List<String> notes() {
    return notes;
  }

  public void addNote(String note) {
    notes = with(notes, note);
  }

  /** The other understood lines that gave it figures, for findings to quote. */
  public List<Line> details() {
    return details;
  }

  public void addDetail(Line detail) {
    details = with(details, detail);
  }

  /** Most of a step's lists stay empty, so each is made when it is first added to. */
  private static <T> List<T> with(List<T> list, T item) {
    List<T> grown = list.isEmpty() ? new ArrayList<>(4) : list;
    grown.add(item);
    return grown;
  }
}
