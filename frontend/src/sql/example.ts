/** Its tables lie in a schema of their own, so that none is taken for one of the catalog. */
export const EXAMPLE = `CREATE TABLE example.paid_order AS
SELECT o.order_id,
       o.store_id,
       o.amount * r.rate AS amount_usd,
       o.is_refund
FROM example.orders o
JOIN example.exchange_rate r
  ON r.currency = o.currency
WHERE o.status = 'paid';

CREATE VIEW example.store_revenue AS
SELECT store_id,
       count(order_id) AS orders,
       sum(CASE WHEN is_refund THEN 0
                ELSE amount_usd END) AS revenue
FROM example.paid_order
GROUP BY store_id;
`;
