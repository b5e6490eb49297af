// Each trace follows one of the specifications, and notes which invariants hold
// on the way. Quint takes seconds to start, so one run of this serves many tests.
module any_spec {
  import rules.* from "../../docs/battle/rules"
  import free from "../../docs/battle/free"
  import strategy from "../../docs/battle/strategy"
  import two_enemies from "../../docs/battle/two_enemies"
  import skirmish from "./skirmish"

  var spec: str

  /// The three invariants in the state before, as a step cannot read its own outcome.
  var held: List[bool]

  /// The step after the end of a battle has been taken. It changes only `held`.
  var closed: bool

  action init = all {
    any {
      all { spec' = "free", free::init },
      all { spec' = "strategy", strategy::init },
      all { spec' = "two_enemies", two_enemies::init },
      all { spec' = "skirmish", skirmish::init },
    },
    held' = [],
    closed' = false,
  }

  action step = all {
    not(closed),
    if (battle.isOver()) all { battle' = battle, lastTurn' = lastTurn }
    else if (spec == "free") free::step
    else if (spec == "strategy") strategy::step
    else if (spec == "two_enemies") two_enemies::step
    else skirmish::step,
    spec' = spec,
    held' = [enemyDoesNotDie, noHeroDies, someHeroSurvives],
    closed' = battle.isOver(),
  }

  val strategyKeepsItsPromise = spec == "strategy" implies strategy::noAvoidableDeath
}
