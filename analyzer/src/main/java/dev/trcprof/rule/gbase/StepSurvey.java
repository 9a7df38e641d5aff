package dev.trcprof.rule.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.collect.Limits;
import dev.trcprof.event.Execution;
import dev.trcprof.event.Step;
import dev.trcprof.event.StepTree;
import dev.trcprof.rule.RuleCollector;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows each GBase step to the step rules as its execution ends. A finished plan would not do: it
 * sums the runs of a step, and only the heaviest statements keep theirs.
 */
final class StepSurvey extends RuleCollector<StepSurvey> {
  private final List<StepRule> rules;
  private final List<Observations> observations;
  private final Map<StepKind, Examiner[]> examiners = new EnumMap<>(StepKind.class);
  private boolean sawSteps;

  private record Examiner(StepRule rule, Observations seen) {}

  StepSurvey(List<StepRule> rules, Limits limits) {
    this.rules = rules;
    observations = rules.stream().map(rule -> new Observations(limits)).toList();
    for (StepKind kind : StepKind.values()) {
      examiners.put(
          kind,
          rules.stream()
              .filter(rule -> rule.examines(kind))
              .map(rule -> new Examiner(rule, of(rule)))
              .toArray(Examiner[]::new));
    }
  }

  @Override
  public void execution(Execution execution) {
    StepTree tree = execution.tree();
    if (tree != null) {
      sawSteps = true;
      survey(new Site.Run(execution, tree), tree.roots(), null);
    }
  }

  @Override
  public void merge(StepSurvey later) {
    sawSteps |= later.sawSteps;
    for (int i = 0; i < rules.size(); i++) {
      observations.get(i).merge(later.observations.get(i));
    }
  }

  boolean sawSteps() {
    return sawSteps;
  }

  Observations of(StepRule rule) {
    return observations.get(rules.indexOf(rule));
  }

  private void survey(Site.Run run, List<Step> steps, @Nullable Site parent) {
    for (int at = 0; at < steps.size(); at++) {
      Site site = run.site(steps, at, parent);
      for (Examiner examiner : requireNonNull(examiners.get(site.kind()))) {
        examiner.rule.examine(site, examiner.seen);
      }
      survey(run, site.step().children(), site);
    }
  }
}
