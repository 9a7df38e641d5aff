package dev.trcprof.rule.gbase;

import dev.trcprof.model.Named;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a statement's text may ask for that makes one kind of step slow for each row. */
enum CostlySql implements Named {
  LEADING_WILDCARD(StepKind.SCAN, "\\blike\\s*+(?:concat\\s*+\\(\\s*+)?['\"][%_]"),
  REGEXP(StepKind.SCAN, "\\b(?:regexp\\w*+|rlike)\\b"),
  COUNT_DISTINCT(StepKind.AGGREGATION, "\\b(?:count|sum|avg)\\s*+\\(\\s*+distinct\\b"),
  GROUP_CONCAT(StepKind.AGGREGATION, "\\bgroup_concat\\s*+\\(");

  private final StepKind slows;
  private final Pattern form;

  CostlySql(StepKind slows, String form) {
    this.slows = slows;
    this.form = Pattern.compile(form, Pattern.CASE_INSENSITIVE);
  }

  /** The first that the statement has for this step. */
  static Optional<CostlySql> at(Site site) {
    for (CostlySql each : values()) {
      if (each.slows == site.kind() && each.form.matcher(site.sql()).find()) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }
}
