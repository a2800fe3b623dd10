models:
  - name: spending
    description: What each customer has paid.
    columns:
      - name: customer
        data_tests: [unique]
