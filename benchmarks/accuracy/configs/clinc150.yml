workflow:
  _type: router_agent
  branches: [banking, credit_cards, kitchen_and_dining, home, auto_and_commute, travel, utility, work, small_talk, meta]
eval:
  evaluators:
    right: {_type: exact_match}
