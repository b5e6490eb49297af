// One battle after another, each by one of the specifications. Quint takes
// seconds to start, so one long trace of this serves many tests.
module battles {
  import rules.* from "../../docs/battle/rules"
  import free from "../../docs/battle/free"
  import strategy from "../../docs/battle/strategy"
  import two_enemies from "../../docs/battle/two_enemies"
  import skirmish from "./skirmish"

  var begun: int // battles so far
  var spec: str

  /// The three invariants in the state before, as a step cannot read its own outcome.
  var held: List[bool]

  /// A few battles of strategy.qnt are enough, as everything.qnt lists all its turns.
  pure def specOf(number: int): str =
    if (number <= 12) "strategy" else ["free", "two_enemies", "skirmish"][number % 3]

  action begin(number: int): bool = {
    val name = specOf(number)
    all {
      begun' = number,
      spec' = name,
      if (name == "free") free::init
      else if (name == "strategy") strategy::init
      else if (name == "two_enemies") two_enemies::init
      else skirmish::init,
    }
  }

  action playOn = all {
    begun' = begun,
    spec' = spec,
    if (spec == "free") free::step
    else if (spec == "strategy") strategy::step
    else if (spec == "two_enemies") two_enemies::step
    else skirmish::step,
  }

  action init = all { begin(1), held' = [] }

  action step = all {
    if (battle.isOver()) begin(begun + 1) else playOn,
    held' = [enemyDoesNotDie, noHeroDies, someHeroSurvives],
  }

  val strategyKeepsItsPromise = spec == "strategy" implies strategy::noAvoidableDeath
}
