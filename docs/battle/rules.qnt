// The rules of the winnable battle, shared by free.qnt, strategy.qnt and
// two_enemies.qnt. A priest, a bard and a necromancer must kill the enemy
// before it completes a ritual that kills them all.
module rules {
  pure val HERO_HP = 20
  pure val ENEMY_HP = 90
  pure val ATTACK_HP = 10
  pure val LANCE_HP = 20
  pure val LANCE_COST_HP = 10
  pure val HEAL_HP = 10
  pure val SONG_FACTOR = 3
  pure val RITUAL_TURNS = 3
  pure val D20 = 1.to(20)

  type Creature = Priest | Bard | Necromancer | EnemyE | EnemyF

  pure val HEROES = Set(Priest, Bard, Necromancer)

  type Move =
    | Attack(Creature)
    | Lance(Creature)
    | Heal
    | Sing
    | Free(Creature)
    | Paralyse(Creature)
    | StandStill
    | BeginRitual
    | CompleteRitual

  type Ritual =
    | NotBegun
    | UnderWay({ caster: Creature, turnsLeft: int })
    | Ended // complete, or broken by the death of its caster

  type Battle = {
    order: List[Creature],
    actor: Creature,       // whose turn it is
    hp: Creature -> int,
    paralysed: Set[Creature],
    song: bool,            // the next attack, by either side, is inspired
    ritual: Ritual,
  }

  // ---- How a battle stands ----

  pure def isHero(c: Creature): bool = HEROES.contains(c)
  pure def isAlive(b: Battle, c: Creature): bool = b.hp.get(c) > 0

  pure def enemies(b: Battle): Set[Creature] = b.hp.keys().exclude(HEROES)
  pure def livingEnemies(b: Battle): Set[Creature] = b.enemies().filter(c => b.isAlive(c))
  pure def livingHeroes(b: Battle): Set[Creature] = HEROES.filter(c => b.isAlive(c))

  pure def isOver(b: Battle): bool = b.livingHeroes() == Set() or b.livingEnemies() == Set()

  /// The others who are alive, in the sequence in which they will move.
  pure def waiting(b: Battle): List[Creature] = {
    val place = b.order.indices().filter(i => b.order[i] == b.actor).getOnlyElement()
    val others = b.order.slice(place + 1, b.order.length()).concat(b.order.slice(0, place))
    others.select(c => b.isAlive(c))
  }

  // ---- Initiative ----

  /// The highest roll moves first. Those who tie keep their sequence in `cast`.
  pure def byInitiative(cast: List[Creature], roll: Creature -> int): List[Creature] =
    cast.foldl([], (order, c) =>
      order.select(other => roll.get(other) >= roll.get(c))
        .append(c)
        .concat(order.select(other => roll.get(other) < roll.get(c))))

  pure def toSet(list: List[Creature]): Set[Creature] = list.indices().map(i => list[i])

  pure def start(order: List[Creature], enemyHP: int): Battle = {
    order: order,
    actor: order.head(),
    hp: order.toSet().mapBy(c => if (c.isHero()) HERO_HP else enemyHP),
    paralysed: Set(),
    song: false,
    ritual: NotBegun,
  }

  // ---- What the actor may do. Nobody passes. ----

  pure def heroMoves(b: Battle): Set[Move] = {
    val attacks = b.livingEnemies().map(enemy => Attack(enemy))
    val rescues = b.paralysed.map(hero => Free(hero))
    val skills = match b.actor {
      | Priest => Set(Heal)
      | Bard => Set(Sing)
      | _ => b.livingEnemies().map(enemy => Lance(enemy))
    }
    if (b.paralysed.contains(b.actor)) Set(StandStill) else attacks.union(rescues).union(skills)
  }

  pure def enemyMoves(b: Battle): Set[Move] =
    if (b.ritual == NotBegun) Set(BeginRitual)
    else if (b.ritual == UnderWay({ caster: b.actor, turnsLeft: 1 })) Set(CompleteRitual)
    else b.livingHeroes().map(hero => Set(Attack(hero), Paralyse(hero))).flatten()

  pure def moves(b: Battle): Set[Move] =
    if (b.actor.isHero()) b.heroMoves() else b.enemyMoves()

  // ---- What a move does ----

  pure def damage(b: Battle, base: int): int = if (b.song) base * SONG_FACTOR else base

  /// Death ends a creature's paralysis or ritual, but not the song.
  pure def kill(b: Battle, c: Creature): Battle = {
    ...b,
    hp: b.hp.set(c, 0),
    paralysed: b.paralysed.exclude(Set(c)),
    ritual: match b.ritual {
      | UnderWay(r) => if (r.caster == c) Ended else b.ritual
      | _ => b.ritual
    },
  }

  pure def hurt(b: Battle, c: Creature, amount: int): Battle =
    if (amount >= b.hp.get(c)) b.kill(c) else { ...b, hp: b.hp.setBy(c, hp => hp - amount) }

  pure def strike(b: Battle, target: Creature, base: int): Battle =
    { ...b.hurt(target, b.damage(base)), song: false }

  pure def heal(b: Battle, hero: Creature): Battle = {
    val healed = b.hp.get(hero) + HEAL_HP
    { ...b, hp: b.hp.set(hero, if (healed > HERO_HP) HERO_HP else healed) }
  }

  pure def act(b: Battle, move: Move): Battle =
    match move {
      | Attack(target) => b.strike(target, ATTACK_HP)
      | Lance(target) => b.strike(target, LANCE_HP).hurt(b.actor, LANCE_COST_HP)
      | Heal => b.livingHeroes().fold(b, heal)
      | Sing => { ...b, song: true }
      | Free(hero) => { ...b, paralysed: b.paralysed.exclude(Set(hero)) }
      | Paralyse(hero) => { ...b, paralysed: b.paralysed.union(Set(hero)) }
      | StandStill => b
      | BeginRitual => { ...b, ritual: UnderWay({ caster: b.actor, turnsLeft: RITUAL_TURNS }) }
      | CompleteRitual => { ...HEROES.fold(b, kill), ritual: Ended }
    }

  /// Every turn of its caster brings the ritual nearer.
  pure def advanceRitual(b: Battle): Battle =
    match b.ritual {
      | UnderWay(r) =>
        if (r.caster == b.actor) { ...b, ritual: UnderWay({ ...r, turnsLeft: r.turnsLeft - 1 }) } else b
      | _ => b
    }

  pure def passTurn(b: Battle): Battle = if (b.isOver()) b else { ...b, actor: b.waiting().head() }

  pure def after(b: Battle, move: Move): Battle = b.advanceRitual().act(move).passTurn()

  // ---- The state machine ----

  type Event =
    | Rolled(Creature -> int)
    | Moved({ actor: Creature, choices: Set[Move], move: Move, deaths: Set[Creature] })

  var battle: Battle

  /// What happened in the last turn, or before the first.
  var lastTurn: Event

  action rollInitiative(foes: List[Creature], enemyHP: int): bool = {
    val cast = [Priest, Bard, Necromancer].concat(foes)
    nondet roll = cast.toSet().setOfMaps(D20).oneOf()
    all {
      battle' = start(cast.byInitiative(roll), enemyHP),
      lastTurn' = Rolled(roll),
    }
  }

  /// The actor makes any one of the choices.
  action takeTurn(choices: Set[Move]): bool = all {
    not(battle.isOver()),
    nondet move = choices.oneOf()
    val outcome = battle.after(move)
    val deaths = battle.hp.keys().filter(c => battle.isAlive(c) and not(outcome.isAlive(c)))
    all {
      battle' = outcome,
      lastTurn' = Moved({ actor: battle.actor, choices: choices, move: move, deaths: deaths }),
    },
  }

  // ---- Invariants ----

  val enemyDoesNotDie = battle.livingEnemies() == battle.enemies()
  val noHeroDies = battle.livingHeroes() == HEROES
  val someHeroSurvives = battle.livingHeroes() != Set()
}
