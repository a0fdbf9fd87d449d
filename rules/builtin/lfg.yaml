format: 2
name: Low Fantasy Gaming
about: Gritty d20 adventure in which most checks roll under an attribute, and Luck runs out.
credit: Low Fantasy Gaming is by Pickpocket Press. Statline is not affiliated with them.

options:
  attribute_max:
    name: Attribute maximum
    short: for the game
    about: The most that a humanoid's attribute can be. Magic can sometimes pass it.
    default: 18
    min: 3
    max: 100
    source: core
  array:
    name: Fixed array
    about: The scores that everyone places with the array method.
    default: [16, 14, 13, 11, 10, 8, 7]
    source: core
  dice:
    name: Dice for shared arrays
    default: 4d6
    choices: {4d6: 4d6kh3, 3d6: 3d6}
    source: core
  penalty:
    name: Penalty
    about: Points taken off an array that another player rolled. A roll, or a fixed number.
    default: 1d3
    source: core

attributes:
  str: {name: Strength, short: Str, source: core, about: "Bodily power: feats of strength, melee attack and damage."}
  dex: {name: Dexterity, short: Dex, source: core, about: "Speed and coordination: agility, ranged and thrown attacks, armour class, dodging, turn order."}
  con: {name: Constitution, short: Con, source: core, about: "Stamina and grit: bonus hit points, and resisting poison, disease and fatigue."}
  int: {name: Intelligence, short: Int, source: core, about: "Wits and learning: extra languages, knowledge and recall, telling truth from lies."}
  perc: {name: Perception, short: Perc, source: core, about: "Alertness: ambushes, traps, clues, body language, night sight and hearing."}
  will: {name: Willpower, short: Will, source: core, about: "Mental toughness: resisting fear, charm, madness and mind magic, and rallying between fights."}
  cha: {name: Charisma, short: Cha, source: core, about: "Sway and leadership, sometimes looks: influencing people, and hirelings' morale."}

each_attribute:
  min: 3
  max: attribute_max
  source: core
  values:
    mod: {name: Modifier, formula: modifier(attribute), signed: true, source: core}

tables:
  modifier:
    source: core
    rows:
      2 or less: {value: -3, source: assumed}
      3-4: -3
      5-6: -2
      7-8: -1
      9-12: 0
      13-14: 1
      15-16: 2
      17-18: 3
      19-20: 4
      21+: {value: floor((x - 11) / 2), source: companion}
  ranger_attack:
    name: Ranger's attack bonus
    source: related
    rows: {1-2: 1, 3-4: 2, 5-7: x - 2, 8: 5, 9+: 6 + floor((x - 9) / 2)}
  other_attack:
    name: Usual attack bonus
    source: related
    rows: {1-3: x - 1, 4-7: x - 2, 8: 5, 9+: 6 + floor((x - 9) / 2)}
  warrior_attack:
    name: Warrior's attack bonus
    source: related
    rows: {1-8: x, 9+: 9 + floor((x - 9) / 2)}

choices:
  class:
    default: fighter
    source: companion
    from:
      artificer:
        values: {hit_die: 1d3+3, hp_after_level_9: 1, class_attack: other_attack(level), class_skills: 2}
        favours: [int, dex]
        grants: {skill: [apothecary, general_lore]}
        suggests: {skill: [traps_and_locks, arcane_lore, detection], weapon: [light_mace, light_crossbow]}
      barbarian:
        values: {hit_die: 1d6+6, hp_after_level_9: 4, class_attack: warrior_attack(level), class_skills: 2}
        favours: [str, con]
        grants: {skill: [athletics, wilderness_lore]}
        suggests: {skill: [animal_lore, detection, stealth], weapon: [great_axe, javelin]}
      bard:
        values: {hit_die: 1d4+4, hp_after_level_9: 2, class_attack: other_attack(level), class_skills: 3}
        favours: [cha, dex]
        grants: {skill: [deception, general_lore, persuasion]}
        suggests: {skill: [gather_information, leadership, sleight_of_hand], weapon: [rapier, shortbow]}
      cultist:
        values: {hit_die: 1d4+4, hp_after_level_9: 2, class_attack: other_attack(level), class_skills: 2}
        favours: [will, con]
        grants: {skill: [apothecary, divine_lore]}
        suggests: {skill: [leadership, persuasion, general_lore], weapon: [heavy_mace, sling]}
      fighter:
        values: {hit_die: 1d5+5, hp_after_level_9: 3, class_attack: warrior_attack(level), class_skills: 2}
        favours: [str, con, dex]
        grants: {skill: [athletics, leadership]}
        suggests: {skill: [detection, animal_lore, wilderness_lore], weapon: [longsword, shortbow]}
      magic_user:
        name: Magic User
        values: {hit_die: 1d3+3, hp_after_level_9: 1, class_attack: other_attack(level), class_skills: 2}
        favours: [int, will]
        grants: {skill: [apothecary, arcane_lore]}
        suggests: {skill: [general_lore, divine_lore, detection], weapon: [staff, sling]}
      monk:
        values: {hit_die: 1d4+4, hp_after_level_9: 2, class_attack: other_attack(level), class_skills: 3}
        favours: [dex, will]
        grants: {skill: [acrobatics, apothecary, athletics]}
        suggests: {skill: [stealth, detection, divine_lore], weapon: [staff, sling]}
      ranger:
        values: {hit_die: 1d4+4, hp_after_level_9: 2, class_attack: ranger_attack(level), class_skills: 3}
        favours: [dex, perc]
        grants: {skill: [animal_lore, stealth, wilderness_lore]}
        suggests: {skill: [detection, athletics, apothecary], weapon: [shortsword, longbow]}
      rogue:
        values: {hit_die: 1d4+4, hp_after_level_9: 2, class_attack: other_attack(level), class_skills: 3}
        favours: [dex, perc]
        grants: {skill: [sleight_of_hand, stealth, traps_and_locks]}
        suggests: {skill: [acrobatics, deception, detection], weapon: [shortsword, thrown_dagger]}
  race:
    default: human
    source: related
    from:
      human: {add: {rerolls_max: 1}, source: companion}
      dwarf:
        about: Advantage against poison and magic.
        checks: {to: [poison, magic, mind_magic], switch: advantage}
        source: companion
      elf:
        about: Advantage on Dexterity checks, disadvantage on Constitution checks.
        checks: [{to: attribute, attribute: dex, switch: advantage}, {to: attribute, attribute: con, switch: disadvantage}]
      halfling: {add: {luck_max: 1, ac: 1}, source: companion}
      half_skorn:
        name: Half-skorn
        about: Advantage on Strength checks, disadvantage on Intelligence checks.
        add: {survival: 2}
        checks: [{to: attribute, attribute: str, switch: advantage}, {to: attribute, attribute: int, switch: disadvantage}]

inputs:
  attack_bonus: {default: class_attack, signed: true, source: related, about: The class's bonus to hit.}
  armour: {default: armour.bonus, signed: true, source: companion, about: What armour and a shield add to armour class.}

level_rolls:
  class_hp:
    name: Class hit points
    roll: if(level <= 9, hit_die, hp_after_level_9)
    source: companion

values:
  ac: {name: Armour class, short: AC, formula: "10 + if(armour.heavy, max(dex_mod, 0), dex_mod) + armour", source: companion}
  melee_attack: {formula: attack_bonus + str_mod, signed: true, source: core}
  melee_damage: {formula: str_mod, signed: true, source: core}
  ranged_attack: {formula: attack_bonus + dex_mod, signed: true, source: core, about: Thrown weapons too.}
  ranged_damage: {formula: dex_mod, signed: true, source: core, about: Thrown weapons too.}
  bonus_hp: {name: Bonus hit points, formula: "max(con_mod, 0) * min(level, 9)", source: companion}
  hp_max: {name: Maximum hit points, formula: class_hp + bonus_hp, hidden: true, source: companion}
  luck_max: {name: Maximum Luck, formula: 10 + ceil(level / 2), hidden: true, source: companion}
  rerolls_max: {name: Maximum rerolls, formula: level, hidden: true, source: companion}
  extra_languages: {formula: "max(int_mod, 0)", source: related}
  hireling_morale: {formula: cha_mod, signed: true, source: related}
  survival: {name: Death roll target, formula: "10 + max(con_mod, will_mod, 0)", source: related}
  skills_left: {name: Skills to choose, formula: "max(0, class_skills + 3 + (level >= 4) + (level >= 8) - skill.count)", source: companion}
  critical_bonus: {formula: ceil(level / 2), hidden: true, source: related}
  monster: {formula: 0, hidden: true}

pools:
  hp: {name: Hit points, short: HP, overspend: true, source: companion}
  luck: {source: companion, about: Luck has no modifier.}
  rerolls: {source: companion, about: "A point rolls a skilled check, a Luck check, a rally or a death roll again, once."}
  short_rests: {max: 3, source: companion, about: Three a day.}
  rallies: {max: 3, start: 0, source: companion, about: The Willpower checks that are left of this short rest.}
  advances: {max: floor(level / 3), hidden: true, source: companion}
  purses: {name: Rolls of starting gold, max: 1, hidden: true}

features:
  skill:
    about: A skill that applies adds 1 to the number to roll under.
    source: related
    picks: 3
    fields:
      rating: {type: number, default: 1, min: 1, max: 1}
      attribute: attribute
    catalogue:
      acrobatics: {attribute: dex}
      animal_lore: {name: Animal Lore, attribute: int, about: Or with Charisma.}
      apothecary: {attribute: int}
      arcane_lore: {name: Arcane Lore, attribute: int}
      athletics: {attribute: str, about: Or with Constitution.}
      deception: {attribute: cha}
      detection: {attribute: perc}
      divine_lore: {name: Divine Lore, attribute: int}
      gather_information: {name: Gather Information, attribute: int, about: Or with Charisma.}
      general_lore: {name: General Lore, attribute: int}
      leadership: {attribute: cha}
      persuasion: {attribute: cha}
      sleight_of_hand: {name: Sleight of Hand, attribute: dex}
      stealth: {attribute: dex}
      traps_and_locks: {name: Traps and Locks, attribute: dex}
      watercraft: {attribute: con, about: Or with Intelligence.}
      wilderness_lore: {name: Wilderness Lore, attribute: int}
  weapon:
    source: related
    improvised: true
    carried: true
    picks: any
    fields:
      damage: {type: roll, required: true}
      ranged: flag
      attacks: {type: number, default: 1, min: 1, max: 20, about: How many it makes in a turn.}
      extra: {name: Extra attack, type: flag, about: It is used in the same turn as another weapon.}
      special: {name: Natural 19, type: text, about: What a hit with a 19 on the die also does.}
    catalogue:
      dagger: {damage: 1d4}
      whip: {damage: 1d4}
      club: {damage: 1d6}
      light_axe: {damage: 1d6}
      light_mace: {damage: 1d6}
      shortsword: {damage: 1d6}
      staff: {damage: 1d6}
      spear: {damage: 1d6+1}
      longsword: {damage: 1d8}
      battleaxe: {damage: 1d8}
      heavy_mace: {damage: 1d8}
      flail: {damage: 1d8}
      rapier: {damage: 1d8}
      polearm: {damage: 1d10}
      great_axe: {damage: 1d12}
      great_hammer: {damage: 1d12}
      greatsword: {damage: 1d12}
      lance: {damage: 2d4+1}
      sling: {damage: 1d4, ranged: true}
      thrown_dagger: {damage: 1d4, ranged: true}
      javelin: {damage: 1d6, ranged: true}
      shortbow: {damage: 1d6, ranged: true}
      longbow: {damage: 1d8, ranged: true}
      light_crossbow: {damage: 2d4+1, ranged: true}
      heavy_crossbow: {damage: 2d8, ranged: true}
  armour:
    plural: Armour
    carried: true
    source: related
    picks: any
    fields:
      bonus: {name: Armour class bonus, type: number, required: true}
    catalogue:
      light: {name: Light armour, bonus: 1, slot: body}
      medium: {name: Medium armour, bonus: 3, slot: body}
      heavy: {name: Heavy armour, bonus: 5, slot: body, about: A Dexterity penalty no longer counts against armour class.}
      shield: {bonus: 1}
  ability:
    plural: Abilities
    about: A spell, a class ability or a unique feature, as the player writes it.
    fields: {uses: uses, text: text}
  condition:
    source: related
    catalogue:
      prone:
        about: Melee attackers have +2.
        add: {melee_attack: -2}
        checks: {to: melee, as_target: true, bonus: 2}
      grabbed:
        about: Attackers have +2.
        add: {melee_attack: -2, ranged_attack: -2}
        checks: {to: [melee, ranged], as_target: true, bonus: 2}
      blind:
        about: Attackers have advantage.
        checks: {to: [melee, ranged], as_target: true, switch: advantage}
      burning:
        about: Loses 1d6 hit points as each turn starts.
        after: {turn_start: {results: {burning: 1d6}, spend: {hp: burning}}}
      stunned:
        about: Loses the next action.
        rounds: 1
        checks: &no_action {to: [melee, ranged, minor_exploit, major_exploit, rescue, use], refuse: true}
      surprised: {about: Loses the first round., rounds: 1, checks: *no_action}
      fatigued: {add: {con: -1}}
      fleeing: {about: Has failed a morale check.}
      helpless:
        about: Cannot fight. It comes by itself when an attribute falls to 0.
        # A monster's line can state a 0, as for a mindless one.
        when: >-
          min(str, dex, con, int, perc, will, cha) <= 0 and (not monster
          or (str.full and not str) or (dex.full and not dex) or (con.full and not con) or (int.full and not int)
          or (perc.full and not perc) or (will.full and not will) or (cha.full and not cha))
        checks: *no_action
      wounded: {about: At half hit points or less., when: hp <= hp_max / 2 and hp < hp_max}
      down:
        about: Makes a death roll after the fight, before any rest.
        # A character who is still being made has no class_hp yet.
        when: hp = 0 and class_hp > 0 and not monster and not condition.dead
        checks: [*no_action, {to: [short_rest, rally, sleep, long_rest], refuse: true}]
      dead: {when: hp = 0 and monster, checks: {refuse: true}}
  counter:
    catalogue: [gold]

stat_block:
  name: Monster
  source: related
  scores: 10
  inputs:
    hit_dice: {name: Hit Dice, short: HD, default: 1, min: 0, max: 100, about: "A part of one is a smaller die: 1/2 is a d4."}
    extra_hp: {name: Extra hit points, signed: true}
    boss: {min: 0, max: 1, about: "1 for a boss, which has twice the hit points and acts sooner."}
  values:
    monster: 1
    attribute_mod: 0
    class_hp: if(level > 1, 0, if(hit_dice > 0 and hit_dice < 1, 1d(ceil(8 * hit_dice)), (floor(hit_dice))d8))
    hp_max: max(1, (class_hp + extra_hp) * (1 + boss))
    attack_bonus: min(floor(hit_dice), 12)
    critical_bonus: 0
    rerolls_max: 0
  hides: [bonus_hp, extra_languages, hireling_morale, survival, skills_left, rerolls, short_rests, rallies]
  example: Ogre AC 12 HD 4+1 Club 2d8 S19 D8 C16 I6 P10 W10 Ch7 L7
  line:
    - {match: '(?i)\b(?:AC|Armou?r Class):? ?(\d+)\b', gives: {ac: $1}}
    - {match: '(?i)\b(?:HD|Hit Dice):? ?1?d([1-7])(?: ?hp)?\b', gives: {hit_dice: $1/8}}
    - {match: '(?i)\b(?:HD|Hit Dice):? ?½', gives: {hit_dice: 1/2}}
    - {match: '(?i)\b(?:HD|Hit Dice):? ?(\d+)(?:d8)?[–−](\d+)\b', gives: {hit_dice: $1, extra_hp: -$2}}
    - {match: '(?i)\b(?:HD|Hit Dice):? ?(\d+(?:[/.]\d+)?)(?:d8)? ?([+-] ?\d+)?\b', gives: {hit_dice: $1, extra_hp: $2}}
    - {match: '(?i)\n ?\((\d+) ?hp\)', gives: {hp_max: $1}}
    # Strength and the movement rate each end the effect of a 19, whose own words are then read no further.
    - {match: '(?i)\bS(?:tr)?:? ?(\d+)[ ,;|]+D(?:ex)?:? ?(\d+)\b', gives: {str: $1, dex: $2}}
    - {match: '(?i)\b(?:Move|Mv):? ?\d+ ?(?:ft\b|feet\b|''|’)?', notes: true}
    - {match: '(?im)\bNat(?:ural)? ?19:? ?(.+?)(?: S:? ?(\d+)\b|$)', gives: {weapon.special: $1, str: $2}}
    # Dice that are not an attack's: a number met, an amount of something, or a part of a sentence.
    - {match: '(?i)(?:\b(?:No\.?|Number) |# ?)App(?:earing)?\.?:? ?[\dd+-]+', notes: true}
    - {match: '(?i)[^\n.,;]*\b\d*d\d+ ?(?:hp|hit points|rounds?|turns?|minutes?|hours?|days?|ft|feet|gp)\b[^\n.;]*', notes: true}
    - {match: '(?i)[^\n.,;\d]*(?:\pL+ ){5}\d*d\d+[^\n.;]*', notes: true}
    - {match: '(?i)\b(?:AC|Armou?r Class|HD|Hit Dice)\b:? ?\S*', notes: true}
    - {match: '(?i)\b(?:HP|Hit Points):? ?(\d+)\b', gives: {hp_max: $1}}
    - {match: '(?i)(?:^|[\s,;|(])S(?:tr)?:? ?(\d+)\b', gives: {str: $1}}
    - {match: '\b(?:D|(?i:Dex)):? ?(\d+)\b', gives: {dex: $1}}
    - {match: '(?i)\bC(?:on)?:? ?(\d+)\b', gives: {con: $1}}
    - {match: '(?i)\bI(?:nt)?:? ?(\d+)\b', gives: {int: $1}}
    - {match: '(?i)\bP(?:erc?)?:? ?(\d+)\b', gives: {perc: $1}}
    - {match: '(?i)\bW(?:ill?)?:? ?(\d+)\b', gives: {will: $1}}
    - {match: '(?i)\bCha?:? ?(\d+)\b', gives: {cha: $1}}
    - {match: '(?i)\bL(?:uck)?:? ?(\d+)\b', gives: {luck_max: $1}}
    - {match: '(?i)^.*\bBoss\b', gives: {boss: 1}, keep: true}
    - &boss {match: '(?i)\n[ ,;.|(]*Boss(?: Monster)?\b\)?', gives: {boss: 1}}
    - {match: '(?i)\bAttacks?:'}
    - match: '(?i)(?:\bor |(\band |\bplus |& ?))?(?:\b(\d+)(?: ?[x×] | ?×|x| ))?(\pL[\pL''’ -]*?)(?: ?\((\d+)\)| [x×](\d+))?:? \(?(\d*d\d+(?: ?[+-] ?\d+)?)\b\)?'
      gives: {weapon: $3, weapon.damage: $6, weapon.attacks: $2$4$5, weapon.extra: $1}
    - *boss

methods:
  rolled:
    name: Rolled, 4d6
    about: One free 15 and six rolls of 4d6, keeping the best three, placed as you like.
    free: [15]
    roll: 4d6kh3
    source: core
  rolled-3d6:
    name: Rolled, 3d6
    about: One free 15 and six rolls of 3d6, placed as you like.
    free: [15]
    roll: 3d6
    source: core
  array:
    name: Fixed array
    about: Everyone places the same scores, of the GM's making.
    array: array
    source: core
  shared:
    name: Shared arrays
    about: Everyone rolls. You may then use anyone else's array, and take a penalty off it.
    free: [15]
    roll: dice
    penalty: penalty
    source: core
    assumes: A rolled penalty is rolled once for the table, before anyone chooses, and takes no score below 3.

advancement:
  about: The GM can award a point, up to the maximum.
  max_level: 12
  offers: [improve, unique_feature]
  picks: {skill: skills_left}
  source: companion
  assumes: An award is 1 point, and stops at the maximum.

turn_order: {check: initiative, fallen: death, morale: morale, leader: boss}

switches:
  advantage: {about: Roll two d20 and keep the better., source: companion}
  disadvantage: {about: Roll two d20 and keep the worse., source: companion}
  regain_reroll: {name: Regain a reroll, about: A success restores one reroll instead of hit points., source: related}

rolls:
  d_low:
    name: The d20, where low is good
    roll: if(advantage > disadvantage, 2d20kl1, if(disadvantage > advantage, 2d20kh1, 1d20))
  d_high:
    name: The d20, where high is good
    roll: if(advantage > disadvantage, 2d20kh1, if(disadvantage > advantage, 2d20kl1, 1d20))

checks:
  attribute:
    name: Attribute check
    about: Roll a d20 under the score. A 19 or a 20 always fails.
    attribute: any
    switches: [advantage, disadvantage]
    takes: {skill: skill}
    roll: d_low
    outcomes:
      - great success: &great roll <= min(attribute + skill.rating + bonus, 18, floor(attribute / 2))
      - success: &success roll <= min(attribute + skill.rating + bonus, 18)
      - failure: &failure roll < 20 and roll < floor(1.5 * attribute) + 1
      - terrible failure: otherwise
    succeeds: [great success, success]
    margin: min(attribute + skill.rating + bonus, 18) - roll
    rank: 2 * (outcome.great_success + outcome.success) - outcome.terrible_failure
    follow_ups:
      reroll: {costs: {rerolls: 1}, requires: {when: skill.given, about: a skill applies}}
    source: companion
  luck:
    name: Luck check
    about: Roll a d20 under current Luck plus an attribute's modifier. A success costs 1 Luck, down to 5.
    attribute: optional
    switches: [advantage, disadvantage]
    roll: d_low
    outcomes:
      - success: roll <= min(luck + attribute_mod + bonus, 18)
      - failure: otherwise
    margin: min(luck + attribute_mod + bonus, 18) - roll
    follow_ups: &reroll {reroll: {costs: {rerolls: 1}}}
    on_success:
      spend: {luck: luck > 5 and not monster}
    source: companion
  initiative:
    like: attribute
    about: A Dexterity check for turn order. Great successes go first, then bosses, successes, other monsters, failures and terrible failures.
    attribute: dex
    roll: if(monster, 0, d_low)
    outcomes:
      - acts as a boss: boss
      - acts with the monsters: monster
      - great success: *great
      - success: *success
      - failure: *failure
      - terrible failure: otherwise
    succeeds: [acts as a boss, acts with the monsters, great success, success]
    margin: if(monster, 0, min(attribute + skill.rating + bonus, 18) - roll)
    rank: 4 * outcome.great_success + 3 * outcome.acts_as_a_boss + 2 * outcome.success + outcome.acts_with_the_monsters - outcome.terrible_failure
    source: related
  melee:
    name: Melee attack
    about: Meet or beat the target's armour class. A 20 on the die is a critical, and a 1 a fumble.
    switches: [advantage, disadvantage]
    takes: {weapon: {type: weapon, prefers: not weapon.ranged}}
    requires: {when: not weapon.ranged, about: the weapon is not a ranged one}
    defence: target.ac
    per_turn: weapon.attacks
    extra: weapon.extra
    sheet_target: 12
    rolls: {die: d_high}
    total: die + melee_attack + bonus
    outcomes:
      - critical: {when: die = 20, results: {damage: "max(0, maximum(weapon.damage) + melee_damage + critical_bonus)"}}
      - fumble: die = 1
      - success: total >= target
      - failure: otherwise
    succeeds: [critical, success]
    on_success:
      results: {damage: "max(0, weapon.damage + melee_damage)"}
      target: {spend: {hp: damage}}
      also: {when: die = 19, says: weapon.special}
    source: companion
  ranged:
    like: melee
    name: Ranged attack
    about: As a melee attack, with Dexterity. Thrown weapons too.
    takes: {weapon: {type: weapon, prefers: weapon.ranged}}
    requires: []
    total: die + ranged_attack + bonus
    outcomes:
      - critical: {when: die = 20, results: {damage: "max(0, maximum(weapon.damage) + ranged_damage + critical_bonus)"}}
      - fumble: die = 1
      - success: total >= target
      - failure: otherwise
    on_success:
      results: {damage: "max(0, weapon.damage + ranged_damage)"}
      target: {spend: {hp: damage}}
      also: {when: die = 19, says: weapon.special}
    source: companion
  rally:
    like: attribute
    about: A Willpower check during a short rest. A success restores half the lost hit points, rounded down, or one reroll.
    attribute: will
    switches: [advantage, disadvantage, regain_reroll]
    follow_ups: *reroll
    on_success:
      restore:
        hp: if(regain_reroll, 0, floor((hp_max - hp) / 2))
        rerolls: regain_reroll
    always: {spend: {rallies: 1}}
    source: related
  death:
    name: Death roll
    about: Made after a fight at 0 hit points. A survivor has 1.
    requires: {when: condition.down, about: the character is down}
    switches: [advantage, disadvantage]
    roll: d_low
    outcomes:
      - success: {when: roll <= survival + bonus, restore: {hp: 1}}
      - failure: {when: otherwise, gain: [condition.dead]}
    margin: survival + bonus - roll
    follow_ups: *reroll
    source: related
  morale:
    about: A Willpower check at the end of a round in which the leader or half of the side has fallen. A hireling adds its employer's hireling morale.
    requires: {when: monster, about: it is for a monster or a hireling}
    switches: [advantage, disadvantage]
    takes: {employer: character}
    roll: d_low
    outcomes:
      - success: roll <= min(will + employer.hireling_morale + bonus, 18)
      - failure: {when: otherwise, gain: [condition.fleeing]}
    margin: min(will + employer.hireling_morale + bonus, 18) - roll
    source: related

  short_rest:
    about: The first of a day gives three rallies, the second two and the third one.
    requires: &player {when: not monster, about: it is for a player's character}
    costs: {short_rests: 1}
    always: {restore: {rallies: short_rests - rallies}}
    source: companion
  sleep:
    about: A night's sleep restores 1 hit point, and the short rests.
    always: {restore: {hp: 1, short_rests: all}, spend: {rallies: rallies}}
    source: related
    assumes: The short rests return with sleep.
  long_rest:
    about: Restores all hit points, rerolls, lost attribute points and abilities' uses, but only 1 Luck.
    always:
      spend: {rallies: rallies}
      restore: {each_attribute: all, hp: all, rerolls: all, luck: 1, short_rests: all, ability.uses: all}
    source: related
  use:
    name: Use an ability
    requires: {when: ability.count, about: the character has one}
    takes: {ability: {type: ability, required: true}}
    costs: {ability.uses: 1}
  starting_gold:
    about: Rolled once.
    requires: [*player, {when: purses, about: it has not been rolled yet}]
    roll: if(class.fighter, 5d6, 3d6) * 10
    always: {restore: {counter.gold: roll}, spend: {purses: 1}}
    source: companion
  improve:
    name: Raise an attribute
    about: At levels 3, 6, 9 and 12, in place of a unique feature.
    requires: &advance {when: advances and not monster, about: "one of levels 3, 6, 9 and 12 has an advance left"}
    attribute: any
    always: {spend: {advances: 1}, raise: attribute}
    source: companion
  unique_feature:
    name: Take a unique feature
    about: At levels 3, 6, 9 and 12, in place of a raise.
    requires: *advance
    takes: {title: {type: text, required: true, names: ability}, text: text}
    always: {spend: {advances: 1}, gain: {ability: {name: title, text: text}}}
    source: companion

  minor_exploit: {like: attribute, minor: true, default_attribute: str, about: An opposed check after a hit., source: related}
  major_exploit: {like: luck, minor: true, source: related}
  rescue: {like: luck, minor: true, source: related}
  magic: {name: Resist magic, like: luck, minor: true, source: companion}

  # What each attribute drives. To resist or dodge is a Luck check; the rest are attribute checks.
  feat_of_strength: {like: attribute, attribute: str, source: companion}
  agility: {like: attribute, attribute: dex, source: companion}
  dodge: {name: Dodge danger, like: luck, attribute: dex, source: companion}
  poison: {name: Resist poison, like: luck, attribute: con, source: companion}
  disease: {name: Resist disease, like: luck, attribute: con, source: companion}
  fatigue: {name: Resist fatigue, like: luck, attribute: con, source: companion}
  knowledge: {like: attribute, attribute: int, source: companion}
  recall: {like: attribute, attribute: int, source: companion}
  lies: {name: Tell truth from lies, like: attribute, attribute: int, source: companion}
  ambush: {name: Notice an ambush, like: attribute, attribute: perc, source: companion}
  traps: {name: Find traps, like: attribute, attribute: perc, source: companion}
  clues: {name: Find clues, like: attribute, attribute: perc, source: companion}
  body_language: {name: Read body language, like: attribute, attribute: perc, source: companion}
  night_sight: {like: attribute, attribute: perc, source: companion}
  hearing: {like: attribute, attribute: perc, source: companion}
  fear: {name: Resist fear, like: luck, attribute: will, source: companion}
  charm: {name: Resist charm, like: luck, attribute: will, source: companion}
  madness: {name: Resist madness, like: luck, attribute: will, source: companion}
  mind_magic: {name: Resist mind magic, like: luck, attribute: will, source: companion}
  influence: {like: attribute, attribute: cha, source: companion}

examples:
  - name: Modifiers and what they drive
    given: {str: 16, dex: 14, con: 13, int: 8, cha: 7, level: 3, armour: 3, attack_bonus: 2, class_hp: 24}
    expect: {str_mod: 2, melee_attack: 4, ranged_attack: 3, ac: 14, hp_max: 27, luck_max: 12, extra_languages: 0, hireling_morale: -1}
  - name: A score of 15
    given: {str: 15}
    check: attribute
    attribute: str
    odds: {great success: 7/20, success: 8/20, failure: 4/20, terrible failure: 1/20}
  - name: A score of 10
    given: {str: 10}
    check: attribute
    attribute: str
    odds: {great success: 5/20, success: 5/20, failure: 5/20, terrible failure: 5/20}
  - name: A natural 20 deals the most, and half the level
    given: {str: 16, level: 3}
    check: melee
    takes: {weapon: longsword}
    faces: [20]
    outcome: critical
    results: {damage: 12}
