analyzer:
  language:
    strict-casts: true
    strict-inference: true
    strict-raw-types: true
formatter:
  page_width: 110
linter:
  rules:
    - avoid_dynamic_calls
    - await_only_futures
    - camel_case_types
    - cancel_subscriptions
    - curly_braces_in_flow_control_structures
    - directives_ordering
    - only_throw_errors
    - prefer_final_fields
    - prefer_final_locals
    - prefer_single_quotes
    - unawaited_futures
    - unnecessary_this
