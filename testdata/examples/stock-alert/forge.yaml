forge:
  name: stock-alert
  version: 1.0.0

tools:
  - type: native
    name: count
    description: Counts the stock of a product
    handler: {path: count.js}
    params:
      product: string
      minimum: {type: integer, default: 10, validation: {min: 0}}

  - type: cli
    name: announce
    description: Prints a line
    command: echo
    stream: true
    params:
      text: string

  - type: pipeline
    name: alert
    description: Announces a product that is running out
    params:
      product: string
      minimum: {type: integer}
    steps:
      - tool: count
        input: {product: "{{product}}", minimum: "{{minimum}}"}
        output_var: stock
      - tool: announce
        input: {text: "Only {{stock.left}} left of {{product}}"}
        condition: stock.low
