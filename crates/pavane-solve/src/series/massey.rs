//! The shortest linear recurrence of some integers: Berlekamp and Massey's method modulo primes, checked exactly.
//!
//! A *rule* of length L says that each term from number L on is `rule[0]` times the one before, plus `rule[1]` times
//! the one before that, and so on. Its last coefficients may be 0.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use pavane_dlx::Stopped;
use pavane_dlx::internal::Control;

/// The shortest rule in integers that the terms obey, if they are more than the 2L that some rule always fits.
///
/// A rule in integers holds modulo every prime, so none is shorter than the longest that a prime needs.
pub(super) fn shortest(terms: &[BigInt], control: &mut Control) -> Result<Option<Vec<BigInt>>, Stopped> {
    let term_bits = terms.iter().map(BigInt::bits).max().unwrap_or(0);
    let mut rule = Vec::new();
    let mut modulus = BigInt::one();
    for prime in primes() {
        let mut residues = Vec::new();
        for term in terms {
            control.spend(term.bits() as usize)?;
            residues.push(residue(term, prime));
        }
        let found = shortest_modulo(&residues, prime, control)?;
        // Coefficients are at most 2^L times the growth of L terms. Fractions would never settle.
        if 2 * found.len() >= terms.len() || modulus.bits() > term_bits + found.len() as u64 + 128 {
            break;
        }
        if found.len() > rule.len() {
            rule = vec![BigInt::zero(); found.len()];
            modulus = BigInt::one();
        }
        if found.len() == rule.len() {
            let has_settled = !lift(&mut rule, &mut modulus, &found, prime);
            if has_settled && holds(&rule, terms, control)? {
                return Ok(Some(rule));
            }
        }
    }
    Ok(None)
}

/// What the rule says follows the terms.
pub(super) fn next_term(rule: &[BigInt], terms: &[BigInt], control: &mut Control) -> Result<BigInt, Stopped> {
    let mut sum = BigInt::zero();
    for (coefficient, term) in rule.iter().zip(terms.iter().rev()) {
        control.handle(((coefficient.bits() / 64 + 1) * (term.bits() / 64 + 1)) as usize)?;
        sum += coefficient * term;
    }
    Ok(sum)
}

fn holds(rule: &[BigInt], terms: &[BigInt], control: &mut Control) -> Result<bool, Stopped> {
    for next in rule.len()..terms.len() {
        if next_term(rule, &terms[..next], control)? != terms[next] {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The primes below 2^31, the largest first.
fn primes() -> impl Iterator<Item = u64> {
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    (2..1 << 31).rev().filter(is_prime).map(u64::from)
}

fn residue(number: &BigInt, prime: u64) -> u64 {
    number.mod_floor(&prime.into()).to_u64().expect("a residue is below its prime")
}

fn inverse(number: u64, prime: u64) -> u64 {
    (number as i64).extended_gcd(&(prime as i64)).x.rem_euclid(prime as i64) as u64
}

/// Makes each coefficient the integer nearest to 0 that has the new residue too. Says whether any has changed.
fn lift(rule: &mut [BigInt], modulus: &mut BigInt, residues: &[u64], prime: u64) -> bool {
    let scale = inverse(residue(modulus, prime), prime);
    let mut has_changed = false;
    for (coefficient, wanted) in rule.iter_mut().zip(residues) {
        let steps = (wanted + prime - residue(coefficient, prime)) * scale % prime;
        *coefficient +=
            &*modulus * if steps > prime / 2 { steps as i64 - prime as i64 } else { steps as i64 };
        has_changed |= steps != 0;
    }
    *modulus *= prime;
    has_changed
}

/// A rule is held as the polynomial `1 - rule[0] x - rule[1] x² - …`. Where it misses a term, a multiple of the one
/// that held before the last lengthening, shifted to its own miss, cancels the error.
fn shortest_modulo(terms: &[u64], prime: u64, control: &mut Control) -> Result<Vec<u64>, Stopped> {
    let mut current = vec![1];
    let mut earlier = vec![1];
    let mut earlier_error = 1;
    let mut shift = 1;
    for next in 0..terms.len() {
        control.handle(current.len())?;
        let products = current.iter().zip(terms[..=next].iter().rev()).map(|(a, b)| u128::from(a * b));
        let error = (products.sum::<u128>() % u128::from(prime)) as u64;
        if error != 0 {
            let before = current.clone();
            let length = current.len() - 1;
            let is_too_short = 2 * length <= next;
            if is_too_short {
                current.resize(next + 2 - length, 0);
            }
            let factor = prime - error * inverse(earlier_error, prime) % prime;
            for (coefficient, correction) in current[shift..].iter_mut().zip(&earlier) {
                *coefficient = (*coefficient + factor * correction) % prime;
            }
            if is_too_short {
                earlier = before;
                earlier_error = error;
                shift = 0;
            }
        }
        shift += 1;
    }
    Ok(current[1..].iter().map(|coefficient| (prime - coefficient) % prime).collect())
}

#[cfg(test)]
mod tests {
    use pavane_dlx::internal::unlimited;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn rule_of(terms: &[BigInt]) -> Option<Vec<BigInt>> {
        unlimited(|control| shortest(terms, control))
    }

    #[test]
    fn a_planted_rule_is_found_from_just_enough_terms() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for length in 1..12 {
            let rule: Vec<BigInt> = (0..length).map(|_| random.random::<i128>().into()).collect();
            let mut terms: Vec<BigInt> = (0..length).map(|_| random.random::<u64>().into()).collect();
            while terms.len() <= 2 * length {
                terms.push(unlimited(|control| next_term(&rule, &terms, control)));
            }
            assert_eq!(rule_of(&terms), Some(rule));
            assert_eq!(rule_of(&terms[1..]), None);
        }
    }

    #[test]
    fn unlucky_primes_and_fractions_mislead_nobody() {
        let prime = primes().next().unwrap() as i64;
        let rule_of = |terms: &[i64]| rule_of(&terms.iter().map(|&term| term.into()).collect::<Vec<_>>());
        assert_eq!(rule_of(&[prime, 2 * prime, 4 * prime]), Some(vec![2.into()]));
        assert_eq!(rule_of(&[1, 1, 1, 1, 1 + prime]), None);
        assert_eq!(rule_of(&[16, 24, 36, 54, 81]), None);
        assert_eq!(rule_of(&[7, 1, 2, 4, 8]), Some(vec![2.into(), 0.into()]));
    }
}
