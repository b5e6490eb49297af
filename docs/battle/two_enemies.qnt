// The playbook of strategy.qnt against two enemies. noHeroDies fails again, and
// the playbook is not to blame: no strategy keeps it in any of the 120 orders.
module two_enemies {
  import rules.* from "./rules"
  import strategy from "./strategy"

  action init = rollInitiative([EnemyE, EnemyF], ENEMY_HP)
  action step = strategy::step
}
