//! Every fitted number, with its unit and what it was fitted on. None of them can change an answer.
//!
//! *Work* is the unit of cost: a model of time, in roughly nanoseconds, that is the same on every machine.
//! Each engine states its model where it adds work up, and takes the coefficients from here.
//!
//! | Basis | Fitted on |
//! |---|---|
//! | `Profile` | profiles of the ordinary benchmark's rows |
//! | `Broad` | the set `fit` of the broad benchmark. `cargo xtask calibrate` refits these, and rewrites their lines |
//! | `Solve` | the set `fit` of `cargo xtask bench --solve` |
//! | `Symmetry` | the set `symmetry` of `cargo xtask bench --solve` |
//! | `Estimates` | the rows of `cargo xtask bench --estimates` |
//! | `Bound` | nothing: it caps an overhead, and any value of its order would do |

macro_rules! tuning {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:literal, $unit:literal, $basis:ident;)+) => {
        /// The table.
        pub struct Tuning {
            $(
                $(#[doc = $doc])+
                #[doc = concat!("\n\nUnit: ", $unit, ". Basis: `", stringify!($basis), "`.")]
                pub $name: $type,
            )+
        }

        /// The values in force.
        #[cfg(not(feature = "calibrate"))]
        pub const TUNING: Tuning = Tuning { $($name: $value),+ };

        /// The values in force. The variable `PAVANE_TUNING_name` replaces that of `name`.
        #[cfg(feature = "calibrate")]
        pub static TUNING: std::sync::LazyLock<Tuning> = std::sync::LazyLock::new(|| Tuning {
            $($name: std::env::var(concat!("PAVANE_TUNING_", stringify!($name)))
                .map_or($value, |text| text.parse().expect("a value has its entry's type"))),+
        });
    };
}

tuning! {
    // Limits

    /// A loop looks at its limits this often.
    check_work: u64 = 1_000_000, "work", Bound;
    /// What reading or writing a matrix is taken to cost, for the sake of those looks.
    entry_work: usize = 20, "work an entry", Bound;

    // The race

    /// No turn is shorter.
    shortest_turn: f64 = 200_000.0, "time", Broad;
    /// A leader's turn is this share of the time that its best rival hopes for.
    rival_delay: f64 = 0.5, "share", Broad;
    /// But at least this share of the time that it has had.
    least_turn_growth: f64 = 0.3, "share", Broad;
    /// And at most this.
    most_turn_growth: f64 = 3.0, "share", Bound;
    /// A leader has overrun once it has had so many times what it promised.
    overrun: f64 = 2.0, "factor", Broad;
    /// The others then catch up to this share of its time.
    overrun_share: f64 = 0.04, "share", Broad;
    /// Or to this, if they are blind. They are many, and each has its odds besides.
    guess_overrun_share: f64 = 0.008, "share", Broad;
    /// The plain search has this share of the time of a blind leader.
    share_beside_guess: f64 = 0.5, "share", Broad;
    /// A blind candidate's odds are so many times longer against a sweep.
    odds_against_sweep: f64 = 50.0, "factor", Broad;
    /// They are so even while a search leads, if a sweep has at most so many times its time still to go.
    sweep_in_sight: f64 = 8.0, "factor", Profile;
    /// A search expects so many times what its path suggests, since its large branches tend to come late.
    search_caution: f64 = 3.0, "factor", Broad;
    /// Until `bits` has had the root, it expects only this share of that,
    share_with_bits: f64 = 0.15, "share", Broad;
    /// if that is due within so long.
    soon_with_bits: f64 = 500.0, "work an entry", Broad;
    /// The trust in a search's forecast.
    search_trust: f64 = 0.65, "exponent", Broad;
    /// The same once it has branched on taking or barring an option.
    lopsided_search_trust: f64 = 0.35, "exponent", Broad;
    /// The trust in that of a sweep that is being built.
    sweep_trust: f64 = 0.9, "exponent", Broad;
    /// Setting a sweep up, where its order is given.
    ordered_setup_work: f64 = 110.0, "work an entry", Profile;
    /// The same where it must find one.
    unordered_setup_work: f64 = 240.0, "work an entry", Profile;
    /// Until it is set up, a sweep expects to take so many times as long as that.
    unseen_sweep: f64 = 10.0, "factor", Broad;
    /// The same where its order is given, and setting it up is so much less of the whole.
    unseen_ordered_sweep: f64 = 30.0, "factor", Broad;
    /// In a race for solutions, the time of a sweep's count is taken so many times over.
    deciding_odds: f64 = 1.0, "factor", Solve;
    /// A sweep that can only show that there is none has these odds.
    refutation_odds: f64 = 4.0, "factor", Bound;
    /// Nothing longer will be waited for: it is thirty years.
    horizon: f64 = 1e18, "time", Bound;
    /// Who leads is not told in a shorter race.
    quiet_time: f64 = 5e7, "time", Bound;
    /// The search for one solution keeps to one thread for so long, so that a quick answer is the same in every run.
    lone_finding: f64 = 5e8, "time", Bound;
    /// A search for samples that expects to take longer, about an hour, is given up.
    longest_sampling: f64 = 4e12, "time", Bound;
    /// But only once it has had this long to tell.
    sampling_patience: f64 = 2e8, "time", Bound;

    // Long shots. A candidate with odds of n has about one part in n of the time that the leader hopes for

    /// Short searches in random orders, against the search in order.
    restart_odds: f64 = 1.0, "factor", Solve;
    /// Those that branch by weights.
    weighted_restart_odds: f64 = 6.0, "factor", Solve;
    /// Both have so many times longer odds in the search for a second solution, which most often must see everything.
    second_solution_odds: f64 = 8.0, "factor", Bound;
    /// Learning, for one solution.
    learn_odds: f64 = 0.08, "factor", Solve;
    /// It grows once the usual glue passes this.
    useful_glue: f64 = 12.0, "levels", Solve;
    /// With this power of the glue.
    glue_penalty: f64 = 3.0, "exponent", Solve;
    /// In a count, it falls with the same power down to this glue.
    best_glue: f64 = 4.5, "levels", Broad;
    /// And it grows by as much again with each so many solutions.
    burdensome_solutions: f64 = 500.0, "solutions", Broad;
    /// The odds of what learns grow with the mean options of an item beyond this, until it is set up.
    narrow_item: f64 = 5.0, "options", Broad;
    /// Once the glue is known, learning keeps at most this much of that growth.
    lasting_breadth: f64 = 25.0, "factor", Solve;
    /// An argument's odds grow by as much again with each so much time that it has had.
    quick_argument: f64 = 5e6, "time", Solve;
    /// Up to this factor.
    slow_argument_odds: f64 = 30.0, "factor", Solve;
    /// Each linear argument, for one solution.
    argument_odds: f64 = 0.5, "factor", Solve;
    /// Learning, in a count.
    counting_learn_odds: f64 = 7.0, "factor", Broad;
    /// The same until it is set up. The sweep, which wins far more counts, is then tried first.
    unseen_counting_learn: f64 = 32.0, "factor", Broad;
    /// It leaves a count that has more solutions than this.
    few_solutions: u64 = 20_000, "solutions", Broad;
    /// Each linear argument, in a count.
    counting_argument_odds: f64 = 100.0, "factor", Broad;
    /// A count by weights, until it is set up.
    unseen_weights: f64 = 100.0, "factor", Broad;
    /// And after.
    weights_odds: f64 = 10.0, "factor", Broad;
    /// A search by colours, until it is set up.
    unseen_tries: f64 = 2.0, "factor", Broad;
    /// A search by prices, until it is set up.
    unseen_prices: f64 = 10.0, "factor", Solve;
    /// And after.
    prices_odds: f64 = 0.25, "factor", Solve;
    /// In a count, neither of those two is set up against a leader that hopes for less.
    short_count: f64 = 1e8, "time", Broad;
    /// After a search has found that there is no solution, each argument has this share of its time to say why.
    reason_share: f64 = 0.05, "share", Bound;
    /// And at least this.
    reason_time: f64 = 2e6, "time", Bound;
    /// A library's search walks alone for so many trials.
    lone_trials: u64 = 20, "trials", Profile;
    /// Of its walker and its learner, the one that lost last time has one part in so many of the other's time.
    loser_parts: u64 = 2, "parts", Bound;
    /// Once their turns are so many trials long with no solution, a race looks for a proof that there is none.
    doubt_after: u64 = 100, "trials", Bound;

    // Preprocessing

    /// What it costs if it finds little. The search for one solution goes first for as long.
    simplifying_work: f64 = 60.0, "work an entry", Profile;
    /// A count is simplified if its search looks so many times as long as that.
    simplifying_odds: f64 = 500.0, "factor", Broad;
    /// A matrix is copied only to be rid of more than this share of its entries.
    worthwhile_reduction: f64 = 0.3, "share", Broad;
    /// The most for finding redundant items.
    redundancy_steps: usize = 8, "steps an entry", Bound;
    /// The most for finding options that strand an item.
    stranding_steps: usize = 400, "steps an entry", Bound;
    /// Reading an entry of an option that is suspected of that, which lies anywhere in memory.
    suspect_steps: usize = 2, "steps", Profile;
    /// The search for such options also ends after so many without finding one.
    fruitless_steps: usize = 8, "steps an entry", Bound;
    /// The most that is read in looking for tables of colours.
    table_entries: usize = 4, "times the matrix", Bound;

    // Linear arguments

    /// Turning a matrix into rows.
    system_work: f64 = 20.0, "work an entry", Profile;
    /// A round of the descent towards weights.
    descent_work: u64 = 3, "work an entry", Profile;
    /// If no row is missed by more, fractions of options meet them all, and there are no such weights.
    negligible_miss: f64 = 1e-4, "options", Bound;
    /// An elimination with a larger basis would take minutes.
    largest_basis: usize = 100_000_000, "bytes", Bound;

    // Prices

    /// With more rows, inverting a dense basis would keep a limit waiting.
    simplex_rows: usize = 1000, "rows", Bound;
    /// The simplex pauses after this much.
    simplex_slice: u64 = 20_000_000, "work", Bound;
    /// The basis is inverted afresh after so many.
    refresh_pivots: u64 = 5, "pivots a row", Bound;
    /// After so many at one node, the prices must do as they are.
    stalled_pivots: u64 = 50, "pivots a row", Bound;
    /// Listing a live option, and working out its reduced cost in integers.
    priced_option_work: u64 = 40, "work an option", Profile;
    /// The simplex stops once it is this far above the cutoff,
    cutoff_margin: f64 = 0.01, "units of cost", Bound;
    /// and this much more for each option that a solution may have, since the costs are nudged.
    relative_margin: f64 = 1e-8, "largest costs", Bound;
    /// A fraction of an option that is nearer to 0 or 1 counts as that.
    least_fraction: f64 = 1e-5, "options", Bound;
    /// The search branches on the fraction nearest to this.
    branching_fraction: f64 = 0.8, "share", Solve;

    /// What a subgradient step keeps of the last direction.
    ascent_momentum: f64 = 0.7, "share", Solve;
    /// The steps are halved after so many without a better bound.
    ascent_patience: u64 = 20, "steps", Solve;
    /// They end once they have shrunk to this.
    least_stride: f64 = 1e-4, "share", Bound;
    /// Or after so many.
    ascent_steps: u64 = 3000, "steps", Bound;

    // The best

    /// The other stages have so many times the time of the search for a first solution.
    first_solution_odds: f64 = 8.0, "factor", Solve;
    /// The rounds have so many times that of the search of the whole.
    whole_search_odds: f64 = 2.0, "factor", Solve;
    /// In a round, the search by prices against the one that lists every solution.
    round_prices_odds: f64 = 6.0, "factor", Solve;
    /// Each round has so many times the options of the last.
    round_growth: f64 = 2.0, "factor", Solve;
    /// It keeps to one thread for so long, so that a quick answer is the same in every run.
    lone_optimising: f64 = 2e7, "time", Bound;
    /// The best so far is shown between turns, so none is longer.
    longest_best_turn: f64 = 1e8, "time", Bound;
    /// For the counting sweep, a round's allowance is counted in at most so many portions.
    portions: u32 = 15, "portions", Bound;
    /// The sweep with costs, against the search by prices.
    beam_odds: f64 = 0.5, "factor", Solve;
    /// That search, where the sweep is demanded but may not apply.
    stand_in_odds: f64 = 1000.0, "factor", Bound;
    /// The sweep's first pass keeps so many ways at each level.
    first_beam: usize = 64, "ways", Bound;
    /// Each later one keeps so many times more.
    beam_growth: usize = 4, "factor", Solve;
    /// With more, choosing among them would keep a limit waiting.
    widest_beam: usize = 1_048_576, "ways", Bound;
    /// Finding a way in its table, and choosing among them.
    beam_way_work: u64 = 120, "work a way", Profile;

    // The sweep along a tree

    /// Its odds until it is set up.
    unseen_buckets: f64 = 100.0, "factor", Broad;
    /// A larger table would take a good part of a second to free.
    largest_bucket: usize = 4_000_000, "cells", Bound;
    /// Checking a rule.
    bucket_rule_work: usize = 6, "work an option", Profile;
    /// Multiplying by a cell of an earlier table, or adding the product.
    bucket_input_work: usize = 25, "work an option", Profile;

    // tries

    /// Sorting a matrix into tables.
    layout_work: f64 = 100.0, "work an entry", Profile;
    /// Opening a node and entering it, or adding a row's colour to a trie.
    trie_work: u64 = 11, "work a table", Profile;

    // links

    /// Setting it up.
    links_entry_work: f64 = 20.0, "work an entry", Profile;
    /// A link updated, or two items scanned.
    links_step_work: u64 = 4, "work a step", Profile;
    /// A node, apart from its steps.
    links_node_work: u64 = 50, "work a node", Profile;
    /// Copying what is left of a problem.
    links_residual_steps: u64 = 4, "steps an entry", Profile;
    /// After so many items, a forced move ends the search for a dead one. That keeps a long chain of forced
    /// moves linear.
    links_look_for_dead: u64 = 64, "items", Bound;
    /// So a node is taken to scan no more than this.
    links_longest_scan: u64 = 16_384, "items", Profile;
    /// A shuffled search takes or bars one of an item's first so many options.
    links_shuffled_options: usize = 256, "options", Bound;

    // bits

    /// Encoding a problem.
    bits_load_work: u64 = 8, "work an entry", Profile;
    /// Queueing a node.
    bits_node_work: u64 = 4, "work a node", Profile;
    /// Transposing one word of a batch's states.
    batch_word_work: usize = 400, "work a word", Profile;
    /// Comparing a goal with the scarcest so far, in a batch.
    batch_goal_work: usize = 14, "work a goal", Profile;
    /// A batch does so many vector operations in a unit of work.
    batch_operations: usize = 4, "operations a unit of work", Profile;
    /// A subtree is flooded if it is forecast to have at most this many nodes.
    flood_nodes: f64 = 60_000.0, "nodes", Profile;
    /// The same in a quick probe.
    quick_flood_nodes: f64 = 3000.0, "nodes", Profile;
    /// With no good forecast, a flood gives up once so many nodes are waiting, since most such floods are at
    /// the top of a large tree.
    blind_flood_width: usize = 512, "nodes", Profile;
    /// A flood cannot be paused, so it gives up after this much work, or after as much as all before it if that is more.
    first_flood_work: u64 = 3_000_000, "work", Bound;
    /// Below one that gave up, none is tried until only this share of its options are left.
    flood_again_share: f64 = 0.9, "share", Broad;
    /// A flood that gives up is taken to have seen one part in so many of its subtree.
    abandoned_flood_parts: u64 = 8, "parts", Profile;
    /// What is left of the weight of earlier subtrees, when one more at their depth is measured.
    subtree_size_fade: f64 = 0.95, "share", Profile;
    /// The look-ahead is repeated while it drops more than one in this many options.
    prune_again: usize = 5, "options", Profile;
    /// Lists at least this long on average are counted roughly.
    rough_count_from: usize = 48, "options", Profile;
    /// With more rounds of nodes waiting than this, the newest go first, which keeps the queue in the cache.
    long_queue: usize = 8, "rounds", Profile;

    // From links to bits

    /// Setting `bits` up costs about as much as a subtree of so many nodes.
    handover_nodes: u64 = 100, "nodes", Profile;
    /// No smaller subtree is looked at, however costly its nodes.
    handover_least_nodes: u64 = 16, "nodes", Profile;
    /// A node of more work is costly.
    costly_node_work: u64 = 1000, "work", Profile;
    /// A costly node counts as so many.
    costly_node_weight: u64 = 6, "nodes", Profile;
    /// The most that earlier savings may pay for later losses.
    handover_credit: f64 = 2e6, "work", Bound;
    /// After losing this much, `links` keeps larger subtrees.
    handover_debt: f64 = 1e5, "work", Profile;
    /// `bits` is not asked to take a larger problem.
    handover_entries: usize = 150_000, "entries", Bound;
    /// A problem with up to so many times the options that it can take will fit a few levels down.
    near_fit: usize = 2, "factor", Broad;
    /// After a refusal, `links` does about a hundred times the work of the request before it makes one as large.
    refusal_pause: u64 = 5000, "work an entry", Bound;

    // learn

    /// A watch or a member of a group looked at, or a place in the heap written.
    learn_step_work: u64 = 5, "work a step", Profile;
    /// Assigning a literal, looking up its rules and undoing it.
    literal_steps: u64 = 6, "steps", Profile;
    /// Fetching a clause.
    clause_steps: u64 = 5, "steps", Profile;
    /// A variable that takes part in a conflict.
    analysis_steps: u64 = 6, "steps", Profile;
    /// Turning a matrix into rules.
    learn_entry_work: u64 = 40, "work an entry", Profile;
    /// What is left of every activity after a conflict.
    activity_fade: f64 = 0.995, "share", Solve;
    /// The first modes last so long, and the nth pair of them n² times that.
    mode_conflicts: u64 = 1000, "conflicts", Solve;
    /// A steady run lasts a Luby multiple of this.
    steady_run: u64 = 64, "conflicts", Solve;
    /// A restless one lasts at least this long.
    restless_run: u64 = 50, "conflicts", Solve;
    /// It ends when the recent glue is so many times the usual.
    worse_glue: f64 = 1.1, "factor", Solve;
    /// The recent glue is a mean over about so many conflicts.
    recent_conflicts: u64 = 32, "conflicts", Bound;
    /// And the usual over so many.
    usual_conflicts: u64 = 16_384, "conflicts", Bound;
    /// The nth thinning of the clauses comes √n times this after the last.
    thinning_conflicts: u64 = 200, "conflicts", Solve;
    /// It spares this share of the idle ones.
    spared_clauses: f64 = 0.25, "share", Solve;
    /// A clause of no more glue is never idle.
    lasting_glue: u32 = 2, "levels", Solve;
    /// One of no more than this is idle only after two thinnings without use.
    good_glue: u32 = 6, "levels", Solve;
    /// The causes of a literal are followed so far back, which bounds the stack.
    deepest_implication: u32 = 100, "reasons", Bound;

    // Searches

    /// A search this short ends sooner than a choice of engine would be made.
    trial_work: u64 = 100_000, "work", Profile;
    /// And this much more, since setting up takes longer too.
    trial_entry_work: u64 = 10, "work an entry", Profile;
    /// Showing a solution to a visitor.
    shown_option_work: u64 = 12, "work an option", Profile;
    /// The shortest run between restarts, beyond one way down the tree.
    restart_work: u64 = 2_000_000, "work", Profile;
    /// The most for the exact count at the end of a probe.
    probe_leaf_work: u64 = 300_000, "work", Profile;
    /// A count that takes less than one part in so many of that lets the next probe count higher up.
    probe_leaf_parts: u64 = 32, "parts", Profile;
    /// A probe is cut short after this much.
    longest_probe: u64 = 100_000_000, "work", Bound;
    /// A quick probe is also cut short where it stands for so many subtrees, since no search of them would end.
    hopeless_subtrees: f64 = 1e30, "subtrees", Bound;
    /// A probe is charged at least this much, so that a budget for probes always runs out.
    least_probe_work: u64 = 100, "work", Bound;
    /// Quick probes put a search on `bits` at about this many times its work.
    quick_probe_bias: f64 = 2.0, "factor", Profile;
    /// In a problem with more items, probes by `links` first look for a tree beyond the horizon.
    wide_items: usize = 256, "items", Profile;
    /// So many of them.
    endless_probes: u64 = 3, "probes", Bound;

    // Threads

    /// A driver starts no other thread for less.
    lone_work: f64 = 1e6, "work", Profile;
    /// Idle threads wait for the end of a slice of work, so while there are any it is one part in so many of the usual.
    hungry_slices: u64 = 8, "parts", Profile;
    /// A worker tells what it has left at least this often, if anyone looks on.
    settle_every: u64 = 40, "milliseconds", Bound;
    /// Unless that would take more than one part in so many of its time.
    settle_parts: u32 = 200, "parts", Bound;

    // Progress

    /// Those who look on are shown nothing of a shorter turn.
    unseen_turn: f64 = 2e6, "time", Bound;
    /// The share of the work that goes on probes.
    probe_share: f64 = 0.01, "share", Bound;
    /// It is this instead while the forecast is in doubt.
    eager_probe_share: f64 = 0.12, "share", Profile;
    /// It is in doubt while its relative error is above this.
    progress_doubt: f64 = 0.1, "share", Profile;
    /// A shorter run is not watched, so doubt does not matter.
    eager_after: f64 = 1e8, "work", Bound;
    /// The most for all probes together at the eager share.
    most_eager_work: f64 = 1e9, "work", Bound;
    /// A run that has passed its forecast is surveyed again once it has done so many times the work of a survey.
    overdue_surveys: f64 = 4.0, "factor", Profile;
    /// So many surveys are averaged.
    most_readings: usize = 256, "surveys", Bound;
    /// Each has at least so many probes.
    least_survey_probes: u64 = 24, "probes", Profile;
    /// A thread that probes makes no report and no checkpoint, so no survey is longer.
    longest_survey: f64 = 1e8, "work", Bound;
    /// Only so many tasks of a term are probed. Those nearest the root hold nearly all the work.
    surveyed_tasks: usize = 512, "tasks", Bound;

    // Estimates

    /// A term of symmetric solutions has this much of the time of one in the total.
    symmetric_term_time: f64 = 0.05, "share", Bound;
    /// The pace of a race is known once it has been timed for so long.
    least_timing: f64 = 0.02, "seconds", Estimates;
    /// A time may be out by this much even then.
    timing_doubt: f64 = 1.5, "factor", Estimates;
    /// Modelled work may be out by this much.
    model_doubt: f64 = 2.0, "factor", Estimates;
    /// And nodes, which rivals visit too, by this much more.
    node_doubt: f64 = 1.2, "factor", Estimates;
    /// A forecast of more than so many times its hope has no upper end.
    most_forecast_doubt: f64 = 4.0, "factor", Estimates;
    /// Nor has that of a sweep whose frontier is to grow by more than this.
    foreseeable_growth: f64 = 1.5, "factor", Estimates;
    /// A mean of probes with a larger error rests on a few lucky ones, and has no upper end.
    most_probe_error: f64 = 0.3, "share", Estimates;
    /// Nor has a mean of fewer probes, whose error is not known.
    least_estimate_probes: u64 = 20, "probes", Estimates;
    /// Such a mean is over so many times too high only once in so many, by Markov's inequality.
    lucky_probes: f64 = 20.0, "factor", Bound;
    /// Any other range reaches so far below a mean of probes.
    errors_below: f64 = 2.5, "standard errors", Estimates;
    /// And so far above. Most of a mean comes from rare probes, so it is more often too low than too high.
    errors_above: f64 = 4.0, "standard errors", Estimates;
    /// And this much further both ways.
    probe_doubt: f64 = 1.05, "factor", Estimates;

    // Shards

    /// A race is settled for good once its leader has had this share of its time.
    settled_share: f64 = 0.02, "share", Bound;
    /// Or this long.
    longest_settling: f64 = 3e9, "time", Bound;
    /// But with rivals, no sooner than this.
    shortest_settling: f64 = 5e6, "time", Bound;
    /// No task should be more than one of so many parts of a shard.
    shard_parts: usize = 12, "parts", Profile;
    /// Or of so many, if it is small, or if there would be too many.
    few_shard_parts: usize = 2, "parts", Profile;
    /// With very many shards there are fewer parts, so that the plan stays small.
    most_parts: usize = 50_000, "parts", Bound;
    /// Cutting makes about so many tasks for each part.
    tasks_a_part: usize = 3, "tasks", Profile;
    /// And it stops at so many.
    most_tasks_a_part: usize = 12, "tasks", Bound;
    /// A task of less work is not worth cutting.
    least_task_work: f64 = 100_000.0, "work", Bound;
    /// A task of this much is small, and is measured by counting it.
    small_task_work: f64 = 2_000_000.0, "work", Profile;
    /// All probes of tasks together, unless one for each takes more.
    dealing_work: f64 = 8e9, "work", Bound;
    /// A task has so many probes, if they cost less than it does.
    few_task_probes: u64 = 8, "probes", Profile;
    /// So many, if they cost less than half of it.
    some_task_probes: u64 = 32, "probes", Profile;
    /// So many, if they cost less than `probe_share` of it.
    many_task_probes: u64 = 64, "probes", Profile;
    /// And so many, if they cost less than `least_task_work`.
    short_task_probes: u64 = 200, "probes", Profile;

    // Finding symmetries

    /// Looking at a vertex or an edge of a matrix's graph.
    labelling_work: f64 = 6.0, "work a step", Profile;
    /// Making that graph and its form.
    form_work: f64 = 60.0, "work an entry", Profile;
    /// Copying out what a subtree leaves.
    residual_work: f64 = 20.0, "work an entry", Profile;
    /// Seeing that a problem has no symmetry.
    first_look_work: f64 = 120.0, "work an entry", Profile;
    /// The odds against there being one, until one is found.
    unseen_symmetry: f64 = 100.0, "factor", Bound;
    /// While it opens a frontier, a search by orbits expects to need so many times what it has had.
    opening_odds: f64 = 1.0, "factor", Symmetry;
    /// Its odds in a search for one solution, where it gains only if there is none.
    large_group_odds: f64 = 1.5, "factor", Symmetry;
    /// The same where the group is small or unknown, so that it gains little.
    small_group_odds: f64 = 8.0, "factor", Symmetry;
    /// Pivots get a group of up to so many, since little of it survives the first choice.
    small_group: usize = 96, "symmetries", Symmetry;
    /// A frontier is opened for at least so long.
    least_opening_work: f64 = 5e6, "work", Symmetry;
    /// Whether to go on is asked again once its work has grown by so much.
    review_growth: f64 = 1.3, "factor", Bound;
    /// So many of its nodes are then probed,
    reviewed_nodes: usize = 32, "nodes", Bound;
    /// for this share of the work since the last time,
    review_share: f64 = 0.1, "share", Bound;
    /// and at least so often.
    least_review_probes: u64 = 4, "probes", Bound;
    /// Opening is worth much while it drops more than this share of the branches as images of others.
    sparing_share: f64 = 0.1, "share", Symmetry;
    /// It may then take so much of the time that the search of the frontier would,
    sparing_opening: f64 = 1.0, "share", Symmetry;
    /// and otherwise so much.
    plain_opening: f64 = 0.03, "share", Symmetry;
    /// A listing under a small group marks solutions in so much memory. Doing without costs it little.
    few_marks: usize = 4_000_000, "bytes", Bound;

    // Pivots

    /// Each further option of a layer that a subtree takes leaves it this share of the work.
    further_option_share: f64 = 0.2, "share", Profile;
    /// A pivot is passed over if its layers take more images of sets of options than this, which is some milliseconds.
    most_layer_images: usize = 50_000, "images", Bound;
    /// A subtree is reduced by symmetry again only if it has about this share of the work. Each costs a start.
    reduce_again_share: f64 = 0.15, "share", Profile;
    /// What an option leaves cannot make up for more than so many times the fewest orbits.
    pivot_orbit_slack: f64 = 3.0, "factor", Profile;
    /// So many pivots are rated.
    rated_pivots: usize = 16, "pivots", Bound;
    /// Each is rated by so many of its options.
    rated_options: usize = 12, "options", Bound;
    /// The share of a search that may go on probing its pivots.
    pivot_probe_share: f64 = 0.03, "share", Profile;
    /// And the most.
    most_pivot_work: f64 = 2e9, "work", Bound;
    /// They wait until the search has had this share of their cost, and change no search that is further on.
    pivot_delay: f64 = 0.25, "share", Bound;
    /// With less than this for each, probes tell pivots apart worse than their rating does.
    least_pivot_work: f64 = 2e8, "work", Profile;
    /// So many pivots are probed at most.
    probed_pivots: usize = 6, "pivots", Bound;
    /// The best-rated pivot is taken to cost this share of what its probes say, so that luck seldom ousts it.
    favourite_pivot_discount: f64 = 0.75, "share", Profile;

    // Puzzles

    /// Where cells may stay empty, greedy packings are tried until they have looked at about so many placements.
    greedy_looks: usize = 4_000_000, "placements", Bound;
    /// And at most so often.
    greedy_attempts: usize = 50, "attempts", Bound;
    /// Each attempt leaves half a touching side more to chance, up to so many halves.
    greedy_noise: u64 = 6, "half sides", Profile;
    /// A row of a table is searched for so long, before it becomes a question of its own.
    row_work: u64 = 30_000_000, "work", Bound;
    /// A thread's share of a batch of rows grows until it takes so long,
    row_batch_work: u64 = 50_000_000, "work", Bound;
    /// or has so many.
    most_batch_rows: usize = 4096, "rows", Bound;
    /// It is taken in so many runs, so that the threads end together.
    row_runs: usize = 16, "runs", Bound;

    // Series

    /// Finding or merging an edge of a strip.
    strip_edge_work: usize = 30, "work", Profile;
    /// Counting a box alone costs at least this.
    box_work: f64 = 2e5, "work", Profile;
    /// And this for each of its cells and each cell of a piece.
    box_cell_work: f64 = 500.0, "work", Profile;
    /// And this for each node.
    box_node_work: f64 = 30.0, "work", Profile;
    /// For each box that is still to come, a strip may cost this share of what the boxes have so far.
    strip_share: f64 = 0.5, "share", Bound;
    /// Up to this factor, so that it holds no term back for long.
    most_strip_share: f64 = 8.0, "factor", Bound;
    /// A strip that ran out of work is tried again with so many times as much.
    strip_retry: f64 = 3.0, "factor", Bound;
    /// The most that the proof of a recurrence spends on a strip, and again on further terms.
    proof_work: f64 = 5e9, "work", Bound;
    /// Once a sweep has outgrown the memory, the searches have so long to make their forecasts.
    fallback_trial: f64 = 2e8, "time", Bound;
    /// A series then ends if they expect to take so many times the sum of that and the sweep's time.
    fallback_patience: f64 = 200.0, "factor", Bound;

    // The order of a sweep

    /// Rating an order that is given.
    given_order_work: usize = 4, "work an entry", Profile;
    /// Finding and rating an order.
    found_order_work: usize = 30, "work an entry", Profile;
    /// The rating is rough, so a given order counts as this share of it.
    given_order_discount: f64 = 0.5, "share", Profile;
    /// What a global item adds to the width of every frontier.
    global_item_width: f64 = 0.25, "bits", Profile;
    /// The same for an item that is global only so that it can go by inclusion–exclusion. It doubles the subsets, but a
    /// subset costs far less than a state.
    side_item_width: f64 = 0.55, "bits", Profile;
    /// An item may be global if it shares options with more than one in so many of the items.
    global_item_reach: usize = 3, "items", Profile;
    /// Only so many items of an option count as neighbours, which keeps the time linear.
    most_neighbours: usize = 16, "items", Bound;
    /// Rounds of averaging, which straighten the fronts along the axis.
    axis_smoothing: usize = 6, "rounds", Profile;
    /// How strongly the middle one of three greedy orders is held to the axis.
    axis_pull: f64 = 1.5, "mean options of an item, a step", Profile;
    /// The strongest.
    strong_axis_pull: f64 = 4.0, "mean options of an item, a step", Profile;
    /// The weakest.
    weak_axis_pull: f64 = 0.5, "mean options of an item, a step", Profile;

    // The build of a sweep

    /// Laying a matrix out.
    layout_entry_work: u64 = 90, "work an entry", Profile;
    /// And this much more.
    layout_level_work: u64 = 200, "work a level", Profile;
    /// Moving the window on to a level.
    window_level_work: usize = 150, "work", Profile;
    /// Looking ahead from a state, or setting the window up for a cell.
    look_work: usize = 20, "work", Profile;
    /// And this much more for each block of the window, or word of its masks.
    look_block_work: usize = 8, "work a block", Profile;
    /// Looking at one cell, or covering one by a forced move.
    survey_work: usize = 4, "work a cell", Profile;
    /// Finding a state in its table.
    edge_work: usize = 30, "work an edge", Profile;
    /// A frontier of more states outgrows the cache.
    cached_frontier: f64 = 8192.0, "states", Broad;
    /// Their work then grows by this share with each doubling.
    frontier_slowdown: f64 = 0.18, "share", Broad;
    /// Up to this factor.
    slowest_frontier: f64 = 2.2, "factor", Profile;
    /// Looking ahead is judged after so many looks.
    judged_looks: usize = 4000, "looks", Bound;
    /// It pays if it drops this share of them.
    least_dropped: f64 = 0.1, "share", Profile;
    /// If not, so many levels do without,
    resting_levels: usize = 64, "levels", Profile;
    /// until the frontier has grown by this much,
    resting_growth: f64 = 2.0, "factor", Broad;
    /// unless they have fewer states than this.
    resting_states: usize = 200, "states", Profile;
    /// The window's table of unions has at most so many blocks, so that it stays in the cache.
    most_union_blocks: usize = 8192, "blocks", Profile;
    /// A round on one thread is so long, which keeps its buffers in the cache.
    lone_round: u64 = 100_000, "time", Profile;
    /// One on several is longer, since they meet twice in each.
    shared_round: u64 = 2_000_000, "time", Profile;
    /// A thread joins a round only for so much.
    least_round_share: usize = 150_000, "work", Profile;
    /// Each expander has buffers for each shard, so there are at most so many.
    most_shards: usize = 64, "shards", Bound;
    /// Where edges are kept, this share of the work is on one thread.
    naming_share: f64 = 0.4, "share", Profile;
    /// A build tells of its nodes this often.
    build_stretch: u64 = 4_000_000, "time", Bound;
    /// A build is saved between turns, so none is longer.
    longest_build_turn: f64 = 1e8, "time", Bound;
    /// What a state costs apart from its moves.
    level_load: f64 = 2.0, "moves", Profile;
    /// What is left of the weight of earlier levels, when one more is entered.
    frontier_fade: f64 = 0.6, "share", Broad;
    /// Later frontiers are taken to grow with their width by this share of the slope so far.
    slope_kept: f64 = 0.5, "share", Broad;
    /// A bit in doubt at most doubles a frontier, so no steeper slope is believed.
    steepest_slope: f64 = 0.7, "natural logarithms a bit", Bound;
    /// A prediction looks at about so many of the levels to come.
    predicted_levels: usize = 256, "levels", Bound;
    /// The share that is built is worked out this often.
    share_work: u64 = 20_000_000, "work", Bound;
    /// A level with more states is sorted, so that like states lie together.
    sorted_level: usize = 256, "states", Profile;
    /// Sorting it.
    sort_work: u64 = 50, "work a state", Profile;
    /// Turning the edges that were met into a graph, and folding that.
    graph_work: f64 = 52.0, "work an edge", Profile;
    /// The most that is held meanwhile.
    graph_bytes: f64 = 20.0, "bytes an edge", Profile;

    // The passes of a sweep

    /// The pruning that starts a pass.
    first_prune_work: f64 = 7.0, "work an edge", Profile;
    /// Any later pruning.
    prune_work: f64 = 8.0, "work an edge", Profile;
    /// Compiling a leaf.
    compile_work: f64 = 20.0, "work an edge", Profile;
    /// Evaluating it for 64 subsets.
    evaluate_work: f64 = 4.0, "work an edge", Profile;
    /// A graph with more edges outgrows the caches.
    cached_edges: u64 = 131_072, "edges", Profile;
    /// All of that work then grows by this share with each doubling.
    slower_each_doubling: f64 = 0.25, "share", Profile;
    /// Up to this factor.
    slowest_passes: f64 = 2.7, "factor", Profile;
    /// The share of a build's edges that are taken to lead to the end. It errs low, since the build soon tells.
    live_edges: f64 = 0.5, "share", Broad;
    /// The edges at each depth of the tree of subsets, against those at the depth before.
    subset_growth: f64 = 1.82, "factor", Profile;
    /// What a mirror divides the passes' work by.
    mirror_saving: f64 = 1.8, "factor", Profile;
    /// The nodes that passes report.
    pass_node_rate: f64 = 0.2, "nodes a unit of work", Profile;
    /// No pass is made shorter.
    shortest_pass: f64 = 2e6, "work", Bound;
    /// The passes are made as many as keep their work within this factor of the least.
    pass_overhead: f64 = 1.1, "factor", Bound;
    /// Passes of more work in all are numbered by `sharing_pieces` pieces whatever that costs.
    shared_passes_work: f64 = 1e9, "work", Bound;
    /// That gives enough passes for all threads.
    sharing_pieces: usize = 8, "pieces", Bound;
    /// The pieces are ranked by about so many edges.
    ranking_edges: usize = 100_000, "edges", Bound;
    /// A program's stage has about so many steps, so that the slots which they add to stay in the nearest cache.
    stage_steps: usize = 512, "steps", Profile;
    /// The lanes fetch a slot so many steps before its use.
    fetch_ahead: usize = 32, "steps", Profile;
    /// They do so where the slots take more than this.
    cached_slot_bytes: usize = 1_000_000, "bytes", Profile;
}
