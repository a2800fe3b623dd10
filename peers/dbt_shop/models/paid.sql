{{ config(materialized='ephemeral') }}
select customer, cents / 100.0 as amount from {{ ref('orders') }} where state = 'paid'
