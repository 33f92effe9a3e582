//! Bounds on a cost, in integers.
//!
//! Put any *price*, or dual value, on each row, and call an option's cost less the price of its coefficients its *reduced* cost. Then a
//! solution costs the reduced costs of its options, plus the price of the rows' sums. Those sums lie within the
//! rows' bounds, so this gives a lower bound whatever the prices are.
//!
//! Prices are 64 bits wide, and all coefficients together at most 60, so no sum passes 128.

#[derive(Clone)]
pub(crate) struct Prices {
    /// By row. They and all that is worked out from them count parts of a unit of cost.
    pub rows: Vec<i64>,
    /// How many parts make a unit. With 0, costs play no part, and a bound above 0 shows that there is no solution.
    pub parts: i64,
}

impl Prices {
    /// Rounds some prices, after multiplying them.
    pub fn new(prices: &[f64], factor: f64, parts: i64) -> Self {
        Self { rows: prices.iter().map(|price| (price * factor).round() as i64).collect(), parts }
    }

    #[inline]
    pub fn reduced(&self, column: &[(u32, i64)], cost: i64) -> i128 {
        let price = |&(row, it): &(u32, i64)| i128::from(self.rows[row as usize]) * i128::from(it);
        let price: i128 = column.iter().map(price).sum();
        i128::from(cost) * i128::from(self.parts) - price
    }
}
