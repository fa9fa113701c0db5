name: Lira Moon
stats:
  brawn: -1
  finesse: 1
  mind: 2
  spirit: 1
traits:
  - name: Illusion
    category: exploration
  - name: Telepathy
    category: interaction
  - name: Confusion
    category: combat
items:
  - name: Crystal
    slots: 1
    traits: [Glowing]
  - name: Knife
    traits:
      - Melee
  - name: Blanket
