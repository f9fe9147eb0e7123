# The settings of Ho et al. 2021, Table 3. docs/simulation.md describes the format.
settings:
  A:
    summary: normal against normal
    control: [{correlation: 0.1}]
    case: [{correlation: 0.1, shift: 1}]
  B:
    summary: t against t
    control: [{correlation: 0.5, df: 3}]
    case: [{correlation: 0.5, df: 3, shift: 1}]
  C:
    summary: two normal components in each group
    control:
      - {weight: 0.5, correlation: 0.1}
      - {weight: 0.5, correlation: 0.5, mean: 1}
    case:
      - {weight: 0.5, correlation: 0.1, shift: 1}
      - {weight: 0.5, correlation: 0.5, mean: 1, shift: 1}
  D:
    summary: two t components in each group
    control:
      - {weight: 0.5, correlation: 0.1, df: 3}
      - {weight: 0.5, correlation: 0.5, df: 3, mean: 1}
    case:
      - {weight: 0.5, correlation: 0.1, df: 3, shift: 1}
      - {weight: 0.5, correlation: 0.5, df: 3, mean: 1, shift: 1}
  E:
    summary: normal against two normal subtypes
    control: [{correlation: 0.1}]
    case:
      - {weight: 0.5, correlation: 0.1}
      - {weight: 0.5, correlation: 0.1, shift: 1}
  F:
    summary: t against two t subtypes
    control: [{correlation: 0.5, df: 3}]
    case:
      - {weight: 0.5, correlation: 0.5, df: 3}
      - {weight: 0.5, correlation: 0.5, df: 3, shift: 1}
  G:
    summary: normal against three normal subtypes
    control: [{correlation: 0.1}]
    case:
      - {weight: 0.4, correlation: 0.1}
      - {weight: 0.3, correlation: 0.1, shift: 0.5}
      - {weight: 0.3, correlation: 0.1, shift: 1}
  H:
    summary: t against three t subtypes
    control: [{correlation: 0.5, df: 3}]
    case:
      - {weight: 0.4, correlation: 0.5, df: 3}
      - {weight: 0.3, correlation: 0.5, df: 3, shift: 0.5}
      - {weight: 0.3, correlation: 0.5, df: 3, shift: 1}
