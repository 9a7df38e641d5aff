package dev.trcprof.aggregate;

import static java.util.Objects.requireNonNull;

import dev.trcprof.collect.BoundedTable;
import dev.trcprof.collect.Limit;
import dev.trcprof.collect.Limits;
import dev.trcprof.collect.ProfileTally;
import dev.trcprof.collect.Tally;
import dev.trcprof.collect.TimeTally;
import dev.trcprof.event.Call;
import dev.trcprof.event.Counters;
import dev.trcprof.event.ErrorEvent;
import dev.trcprof.event.Execution;
import dev.trcprof.event.ReportTotals;
import dev.trcprof.event.ReportedStatement;
import dev.trcprof.event.ReportedTime;
import dev.trcprof.event.Slice;
import dev.trcprof.event.Sql;
import dev.trcprof.event.StatementKey;
import dev.trcprof.event.WaitEvent;
import dev.trcprof.model.Calls;
import dev.trcprof.model.Database;
import dev.trcprof.model.Location;
import dev.trcprof.model.Statement;
import dev.trcprof.model.Wait;
import dev.trcprof.model.Worker;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up one statement. Its totals are always exact; its detail may be dropped. Until it is told
 * which statement it is, it stands for {@link Statement#OTHER}.
 */
final class StatementTally implements Tally<StatementTally> {
  private static final int ABRIDGED_CHARS = 200;
  private static final Location NOWHERE = new Location("", 0, null);

  private final Limits limits;
  private final Set<Statement.Trait> traits = EnumSet.noneOf(Statement.Trait.class);
  private final ProfileTally profile;
  private String id = Statement.OTHER;
  private String fingerprint = Statement.OTHER;
  private Database database = Database.ORACLE;
  private Location location = NOWHERE;
  private @Nullable String sql;
  private @Nullable StatementDetail detail;
  private List<String> abridgedSqlIds = List.of();
  private long texts;
  private long executions;
  private long totalMicros;
  private long selfMicros;
  private boolean ranAtTop;
  private boolean ranForUser;

  // Most statements need few of these, and there can be 100,000 statements.
  private @Nullable CallTable calls;
  private @Nullable WaitTable waits;
  private @Nullable Counters counters;
  private @Nullable ReportedTime reported;
  private long reportedMicros;
  private @Nullable BoundedTable<String, TimeTally> children;
  private @Nullable BoundedTable<ActionName, TimeTally> actions;
  private @Nullable BoundedTable<Integer, ErrorTally> errors;

  StatementTally(Limits limits) {
    this.limits = limits;
    profile = new ProfileTally(limits);
  }

  String id() {
    return id;
  }

  /** A statement that waits for its client is heavy too, and so is one whose call has not ended. */
  @Override
  public long micros() {
    return Math.max(totalMicros, profile.micros() + reportedMicros);
  }

  int textLength() {
    return sql == null ? 0 : sql.length();
  }

  List<Statement.Relation> children() {
    if (children == null) {
      return List.of();
    }
    List<Statement.Relation> relations = new ArrayList<>();
    BiConsumer<String, TimeTally> add =
        (child, time) -> relations.add(new Statement.Relation(child, time.count(), time.micros()));
    children.entries().forEach(add);
    Stream.ofNullable(children.rest()).forEach(rest -> add.accept(Statement.OTHER, rest));
    return relations;
  }

  boolean hasDetail() {
    return detail != null;
  }

  boolean wantsDetail() {
    return detail == null && (!isFolded() || location.equals(NOWHERE));
  }

  /**
   * Starts to keep detail, unless it stands for many. It is first seen at {@code place} if it is
   * new.
   */
  void startDetail(StatementKey key, Location place, boolean onTrial) {
    id = key.id();
    fingerprint = key.fingerprint();
    database = key.database();
    location = location.equals(NOWHERE) ? place : location;
    sql = key.sql();
    detail = isFolded() ? null : new StatementDetail(limits, onTrial);
  }

  void keepDetail() {
    if (detail != null) {
      detail.release();
    }
  }

  void abridge() {
    if (detail != null) {
      texts = Math.max(texts, detail.texts.count());
      abridgedSqlIds =
          detail.sqlIds.isEmpty() ? List.of() : List.of(detail.sqlIds.iterator().next());
    }
    detail = null;
    if (traits.add(Statement.Trait.ABRIDGED)) {
      limits.dropped(Limit.STATEMENT_DETAIL, 1, selfMicros);
    }
    if (sql != null && sql.codePointCount(0, sql.length()) > ABRIDGED_CHARS) {
      sql = sql.substring(0, sql.offsetByCodePoints(0, ABRIDGED_CHARS)) + "…";
    }
  }

  void add(Slice slice, @Nullable ActionName action) {
    profile.add(slice);
    if (slice.isInDatabase() && slice.call() == null) {
      // A GBase execution has no calls to give its time.
      ranAtTop = true;
      totalMicros += slice.micros();
      selfMicros += slice.micros();
    }
    if (action != null && slice.isInDatabase()) {
      actions().of(action).add(0, slice.micros());
    }
  }

  void add(Call call) {
    calls().add(call);
    ranAtTop |= call.depth() == 0;
    ranForUser |= !requireNonNull(call.execution()).sql().system();
    totalMicros += call.total().elapsedMicros();
    selfMicros += call.self().elapsedMicros();
    for (int i = 0; i < call.children().size(); i++) {
      Call.Child child = call.children().get(i);
      if (child.sql().id().equals(id)) {
        // A statement that runs itself has been given this time already.
        totalMicros -=
            Math.min(child.micros(), call.total().elapsedMicros() - call.self().elapsedMicros());
      } else {
        childTable().of(child.sql().id()).add(child.calls(), child.micros());
      }
    }
  }

  /** Lists a wait on one of its cursors. */
  void list(WaitEvent wait) {
    ranForUser |= !requireNonNull(wait.owner()).sql().system();
    waits().add(wait);
  }

  void add(Execution execution) {
    add(execution.sql());
    executions += execution.ran() ? 1 : 0;
    Counters figures = execution.counters();
    if (figures != null) {
      counters().foldAll(figures);
    }
    if (execution.isUnfinished()) {
      traits.add(Statement.Trait.UNFINISHED);
    }
    if (detail != null) {
      detail.add(execution);
    }
  }

  void add(ReportedStatement section, long thinkMicros) {
    add(section.sql());
    Calls.Row total = section.calls().total();
    calls().add(section.calls());
    ranAtTop |= section.depth() == 0;
    executions += section.calls().execute().count();
    totalMicros += total.elapsedMicros();
    selfMicros += total.elapsedMicros();
    waits().addAll(section.waits());
    reported = reported == null ? new ReportedTime(thinkMicros) : reported;
    reported.addCpu(total.cpuMicros());
    reportedMicros +=
        total.elapsedMicros() + ReportTotals.betweenCallsMicros(total, section.waits());
    for (Wait wait : section.waits()) {
      reported.add(wait);
      reportedMicros += wait.name().equals(Wait.CLIENT) ? wait.micros() : 0;
    }
    if (detail != null && section.plan() != null) {
      detail.addPlan(
          section.sql(),
          section.plan(),
          section.planHash(),
          section.captures(),
          total.elapsedMicros());
    }
  }

  void add(ErrorEvent error) {
    add(error.sql());
    errors()
        .of(error.code())
        .add(new Statement.RaisedError(error.code(), error.parse(), 1, error.location()));
  }

  void add(Sql text) {
    ranForUser |= !text.system();
    if (text.key().literals()) {
      traits.add(Statement.Trait.LITERALS);
    }
    if (detail != null) {
      detail.add(text);
    }
  }

  /** Takes in more of the same statement, or the totals of one that is no longer kept apart. */
  @Override
  public void merge(StatementTally later) {
    if (location.equals(NOWHERE)) {
      location = later.location;
      database = later.database;
    }
    mergeTotals(later);
    if (isFolded()) {
      later.detail = null;
      return;
    }
    traits.addAll(later.traits);
    texts = Math.max(texts, later.texts);
    if (detail == null) {
      detail = later.detail;
      sql = later.sql;
    } else if (later.detail != null) {
      detail.merge(later.detail);
    }
    if (later.children != null) {
      childTable().merge(later.children);
    }
    if (later.actions != null) {
      actions().merge(later.actions);
    }
  }

  Statement toStatement(
      List<Statement.Relation> parents, List<Statement.Relation> children, List<Worker> workers) {
    Calls table = database == Database.ORACLE ? calls().toCalls() : null;
    Set<Statement.Trait> all = EnumSet.copyOf(traits);
    if (isFolded()) {
      all.add(Statement.Trait.FOLDED);
    }
    if (!ranForUser && table != null) {
      all.add(Statement.Trait.SYS);
    }
    if (!ranAtTop && table != null && table.total().count() > 0) {
      all.add(Statement.Trait.RECURSIVE);
    }
    if (detail != null && detail.droppedPlans()) {
      all.add(Statement.Trait.ABRIDGED);
    }
    if (reported != null) {
      profile.add(reported.fittedTo(reportedMicros));
    }
    return new Statement(
        id,
        fingerprint,
        database,
        sql,
        detail == null ? abridgedSqlIds : List.copyOf(detail.sqlIds),
        detail == null ? List.of() : List.copyOf(detail.taskIds),
        List.copyOf(all),
        detail == null ? texts : Math.max(texts, detail.texts.count()),
        executions,
        totalMicros,
        selfMicros,
        profile.toProfile(),
        table,
        waits == null ? List.of() : waits.toWaits(),
        counters == null ? Map.of() : counters.toMap(),
        detail == null ? null : detail.latency(),
        detail == null ? List.of() : detail.slowest(sql),
        detail == null ? List.of() : detail.plans(),
        parents,
        children,
        workers,
        errors == null
            ? List.of()
            : new TreeMap<>(errors.entries()).values().stream().map(ErrorTally::toError).toList(),
        location,
        actions == null
            ? List.of()
            : actions.heaviestFirst().stream().map(StatementTally::toCaller).toList());
  }

  private static Statement.Caller toCaller(Map.Entry<ActionName, TimeTally> entry) {
    return new Statement.Caller(
        entry.getKey().module(), entry.getKey().action(), entry.getValue().micros());
  }

  private boolean isFolded() {
    return id.equals(Statement.OTHER) || id.equals(Statement.SYS);
  }

  private void mergeTotals(StatementTally later) {
    executions += later.executions;
    totalMicros += later.totalMicros;
    selfMicros += later.selfMicros;
    reportedMicros += later.reportedMicros;
    ranAtTop |= later.ranAtTop;
    ranForUser |= later.ranForUser;
    profile.merge(later.profile);
    if (reported == null) {
      reported = later.reported;
    } else if (later.reported != null) {
      reported.merge(later.reported);
    }
    if (later.errors != null) {
      errors().merge(later.errors);
    }
    if (later.calls != null) {
      calls().merge(later.calls);
    }
    if (later.waits != null) {
      waits().merge(later.waits);
    }
    if (later.counters != null) {
      counters().foldAll(later.counters);
    }
  }

  private CallTable calls() {
    calls = calls == null ? new CallTable() : calls;
    return calls;
  }

  private WaitTable waits() {
    waits = waits == null ? new WaitTable(limits) : waits;
    return waits;
  }

  private Counters counters() {
    counters = counters == null ? new Counters() : counters;
    return counters;
  }

  private BoundedTable<String, TimeTally> childTable() {
    children = children == null ? limits.table(Limit.CHILDREN, TimeTally::new) : children;
    return children;
  }

  private BoundedTable<ActionName, TimeTally> actions() {
    actions = actions == null ? limits.table(Limit.STATEMENT_ACTIONS, TimeTally::new) : actions;
    return actions;
  }

  private BoundedTable<Integer, ErrorTally> errors() {
    errors = errors == null ? limits.table(Limit.ERRORS, ErrorTally::new) : errors;
    return errors;
  }
}
