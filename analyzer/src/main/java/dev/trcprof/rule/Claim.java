package dev.trcprof.rule;

import dev.trcprof.event.SessionKey;
import dev.trcprof.model.Database;
import dev.trcprof.model.Operation;
import dev.trcprof.model.Plan;
import dev.trcprof.model.Profile;
import dev.trcprof.model.Statement;
import dev.trcprof.rule.gbase.StepKind;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of busy time, named by statement, cause, step or session. A statement's time is that of
 * its {@link Statement#profile()}: without its recursive SQL, and with the waits between its calls.
 */
public final class Claim {
  private static final Claim ALL =
      new Claim(List.of(new Part(null, part -> true, List.of(), null)));

  private final List<Part> parts;

  private Claim(List<Part> parts) {
    this.parts = parts;
  }

  /** All busy time, to be narrowed. */
  public static Claim all() {
    return ALL;
  }

  public static Claim statement(String id) {
    return statements(List.of(id));
  }

  public static Claim statements(Collection<String> ids) {
    return new Claim(List.of(new Part(new LinkedHashSet<>(ids), part -> true, List.of(), null)));
  }

  /** The time that lies in no statement, such as that of LOB calls. */
  public static Claim outsideStatements() {
    return statement(BusyTime.NO_STATEMENT);
  }

  /** The time of the causes with these names in the profile, in any statement or in none. */
  public static Claim causes(Predicate<String> names) {
    return ALL.onlyCauses(names);
  }

  /**
   * The own time of these steps, scaled to all executions if Oracle wrote the plan of only some.
   * Where they have no times, that is all of the statement's.
   */
  public static Claim steps(Statement statement, Plan plan, Collection<Operation> steps) {
    if (steps.isEmpty()) {
      return statements(List.of());
    }
    List<Step> claimed = steps.stream().map(step -> new Step(statement, plan, step)).toList();
    Predicate<Profile.Part> causes =
        statement.database() == Database.GBASE
            ? phasesOf(plan, steps)
            : cause -> cause.kind() != Profile.Kind.CLIENT;
    return new Claim(List.of(new Part(Set.of(statement.id()), causes, claimed, null)));
  }

  private static Predicate<Profile.Part> phasesOf(Plan plan, Collection<Operation> steps) {
    Set<String> causes =
        steps.stream().map(step -> StepKind.causeOf(step, plan)).collect(Collectors.toSet());
    return cause -> causes.contains(cause.name());
  }

  /** The time of a step and of all steps below it. */
  public static Claim subtree(Statement statement, Plan plan, Operation top) {
    return steps(statement, plan, withDescendants(top).toList());
  }

  private static Stream<Operation> withDescendants(Operation step) {
    return Stream.concat(Stream.of(step), step.children().stream().flatMap(Claim::withDescendants));
  }

  public Claim onlyCauses(Predicate<String> names) {
    return only(cause -> names.test(cause.name()));
  }

  public Claim onlyKinds(Profile.Kind... kinds) {
    List<Profile.Kind> wanted = List.of(kinds);
    return only(cause -> wanted.contains(cause.kind()));
  }

  public Claim inSession(SessionKey session) {
    return narrowed(p -> new Part(p.statements, p.causes, p.steps, session));
  }

  /** The time that is in any of them. */
  public static Claim anyOf(Collection<Claim> claims) {
    return new Claim(claims.stream().flatMap(claim -> claim.parts.stream()).toList());
  }

  /** The time that is in either. */
  public Claim plus(Claim other) {
    return new Claim(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  List<Part> parts() {
    return parts;
  }

  /** Whether any of its time may lie in this statement, or with {@code null} outside all. */
  boolean reaches(@Nullable String statement) {
    return parts.stream()
        .anyMatch(
            part ->
                part.statements == null
                    || part.statements.contains(
                        Objects.requireNonNullElse(statement, BusyTime.NO_STATEMENT)));
  }

  public Claim only(Predicate<Profile.Part> causes) {
    return narrowed(p -> new Part(p.statements, p.causes.and(causes), p.steps, p.session));
  }

  private Claim narrowed(UnaryOperator<Part> narrow) {
    return new Claim(parts.stream().map(narrow).toList());
  }

  /** The time that meets all of these conditions. One that is absent or empty admits any. */
  record Part(
      @Nullable Set<String> statements,
      Predicate<Profile.Part> causes,
      List<Step> steps,
      @Nullable SessionKey session) {}

  record Step(Statement statement, Plan plan, Operation operation) {}
}
