//! The core's fitted numbers, each with its unit and what it was fitted on. None of them can change an answer. A plain cap, of which any value
//! of its order would do, stands beside its code.
//!
//! *Work* is the unit of cost: a model of time, in roughly nanoseconds, that is the same on every machine.
//! Each engine states its model where it adds work up, and takes the coefficients from here.
//!
//! | Basis | Fitted on |
//! |---|---|
//! | `Profile` | profiles of the ordinary benchmark's rows |
//! | `Broad` | the set `fit` of the broad benchmark. `cargo xtask calibrate` refits these, and rewrites their lines |
//! | `Solve` | the set `fit` of `cargo xtask bench --solve` |
//! | `Packings` | the set `packings` of `cargo xtask bench --solve` |
//! | `Field` | the set `field` of `cargo xtask bench --solve` |
//! | `Symmetry` | the set `symmetry` of `cargo xtask bench --solve` |
//! | `Estimates` | the rows of `cargo xtask bench --estimates` |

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
    // The race

    /// No turn is shorter.
    shortest_turn: f64 = 200_000.0, "time", Broad;
    /// A leader's turn is this share of the time that its best rival expects.
    rival_delay: f64 = 0.5, "share", Broad;
    /// A leader's turn is at least this share of the time that it has had.
    least_turn_growth: f64 = 0.3, "share", Broad;
    /// A leader has overrun once it has had so many times what it promised.
    overrun: f64 = 2.0, "factor", Broad;
    /// Once a leader has overrun, the others catch up to this share of its time.
    overrun_share: f64 = 0.04, "share", Broad;
    /// Those that only guess catch up to this share. They are many, and each has its odds besides.
    guess_overrun_share: f64 = 0.008, "share", Broad;
    /// The plain search has this share of the time of a leader that only guesses.
    share_beside_guess: f64 = 0.5, "share", Broad;
    /// The odds of a candidate that only guesses are so many times longer against a sweep.
    odds_against_sweep: f64 = 50.0, "factor", Broad;
    /// Those odds hold even while a search leads, if a sweep has at most so many times its time still to go.
    sweep_in_sight: f64 = 8.0, "factor", Profile;
    /// A search expects so many times what its path suggests, since its large branches tend to come late.
    search_caution: f64 = 3.0, "factor", Broad;
    /// A search that is soon to give `bits` the root expects only this share of the usual time.
    share_with_bits: f64 = 0.15, "share", Broad;
    /// What counts as soon for `share_with_bits`.
    soon_with_bits: f64 = 500.0, "work an entry", Broad;
    /// The trust in a search's forecast.
    search_trust: f64 = 0.65, "exponent", Broad;
    /// The trust in a search's forecast once it has branched on taking or barring an option.
    lopsided_search_trust: f64 = 0.35, "exponent", Broad;
    /// The trust in the forecast of a sweep that is being built.
    sweep_trust: f64 = 0.9, "exponent", Broad;
    /// Setting a sweep up, where its order is given.
    ordered_setup_work: f64 = 110.0, "work an entry", Profile;
    /// Setting a sweep up, where it must find its order.
    unordered_setup_work: f64 = 240.0, "work an entry", Profile;
    /// Until it is set up, a sweep expects to take so many times as long as setting it up does.
    unseen_sweep: f64 = 10.0, "factor", Broad;
    /// `unseen_sweep` where the order is given, and setting up is so much less of the whole.
    unseen_ordered_sweep: f64 = 30.0, "factor", Broad;
    /// In a race for solutions, the odds of a sweep.
    deciding_odds: f64 = 0.1, "factor", Solve;
    /// In a race for solutions, a sweep is set up once each rival has had so many times as long as that takes.
    unseen_decider: f64 = 1.5, "factor", Broad;

    // Long shots. A candidate with odds of n has about one part in n of the time that the leader expects

    /// The odds of short searches in random orders, against the search in order.
    restart_odds: f64 = 1.0, "factor", Solve;
    /// The odds of learning, for one solution.
    learn_odds: f64 = 0.08, "factor", Solve;
    /// The odds of learning grow once the usual glue passes this.
    useful_glue: f64 = 12.0, "levels", Solve;
    /// The power of the glue with which the odds of learning grow.
    glue_penalty: f64 = 3.0, "exponent", Solve;
    /// In a count, the odds of learning fall with the glue, down to this one.
    best_glue: f64 = 4.5, "levels", Broad;
    /// The odds of learning grow by as much again with each so many solutions.
    burdensome_solutions: f64 = 500.0, "solutions", Broad;
    /// The odds of what learns grow with the mean options of an item beyond this, until it is set up.
    narrow_item: f64 = 5.0, "options", Broad;
    /// Where it decides colours first, its odds go by the square of its options for each colour, over this many.
    narrow_colour: f64 = 6.0, "options", Field;
    /// They fall no further than to this share.
    least_colour_breadth: f64 = 0.4, "share", Field;
    /// Once the glue is known, learning keeps at most this much of that growth.
    lasting_breadth: f64 = 25.0, "factor", Solve;
    /// An argument's odds grow by as much again with each so much time that it has had.
    quick_argument: f64 = 5e6, "time", Solve;
    /// The most that an argument's odds grow.
    slow_argument_odds: f64 = 30.0, "factor", Solve;
    /// The odds of each linear argument, for one solution.
    argument_odds: f64 = 0.5, "factor", Solve;
    /// The odds of learning, in a count.
    counting_learn_odds: f64 = 7.0, "factor", Broad;
    /// The odds of learning in a count, until it is set up. The sweep, which wins far more counts, is then tried first.
    unseen_counting_learn: f64 = 32.0, "factor", Broad;
    /// Learning leaves a count that has more solutions than this.
    few_solutions: u64 = 20_000, "solutions", Broad;
    /// The odds of each linear argument, in a count.
    counting_argument_odds: f64 = 30.0, "factor", Broad;
    /// The odds of a count by weights, until it is set up.
    unseen_weights: f64 = 100.0, "factor", Broad;
    /// The odds of a count by weights, once it is set up.
    weights_odds: f64 = 10.0, "factor", Broad;
    /// The odds of a search by colours, until it is set up.
    unseen_tries: f64 = 2.0, "factor", Broad;
    /// The odds of a search by prices, until it is set up.
    unseen_prices: f64 = 1.0, "factor", Solve;
    /// The odds of a search by prices, once it is set up.
    prices_odds: f64 = 0.25, "factor", Solve;
    /// In a count, no search by colours or by prices is set up against a leader that expects less.
    short_count: f64 = 1e8, "time", Broad;
    /// A library's search walks alone for so many trials.
    lone_trials: u64 = 20, "trials", Profile;

    // Preprocessing

    /// What preprocessing costs if it finds little. The search for one solution goes first for as long.
    simplifying_work: f64 = 60.0, "work an entry", Profile;
    /// A count is simplified if its search looks so many times as long as `simplifying_work`.
    simplifying_odds: f64 = 500.0, "factor", Broad;
    /// A matrix is copied only to be rid of more than this share of its entries.
    worthwhile_reduction: f64 = 0.3, "share", Broad;
    /// Reading an entry of an option that may strand an item, which lies anywhere in memory.
    suspect_steps: usize = 2, "steps", Profile;

    // Linear arguments

    /// Turning a matrix into rows.
    system_work: f64 = 20.0, "work an entry", Profile;
    /// That takes longer with colours, on which tables must agree.
    coloured_system_work: f64 = 70.0, "work an entry", Profile;
    /// A round of the descent towards weights.
    descent_work: u64 = 3, "work an entry", Profile;

    // Prices

    /// Listing a live option, and working out its reduced cost in integers.
    priced_option_work: u64 = 40, "work an option", Profile;

    /// What a subgradient step keeps of the last direction.
    ascent_momentum: f64 = 0.7, "share", Solve;
    /// The steps are halved after so many without a better bound.
    ascent_patience: u64 = 20, "steps", Solve;
    /// A step of the simplex.
    simplex_step_work: u64 = 2, "work", Profile;
    /// The basis is factored afresh once its exchanges have cost so many times as much as that.
    refactoring_odds: f64 = 2.0, "factor", Field;
    /// The root sifts where there are so many options for each row.
    sifting_from: usize = 12, "options", Field;
    /// At first each row then brings in so many.
    sifting_quota: u32 = 6, "options", Field;
    /// The simplex has so long before an ascent looks for rough prices.
    simplex_head_start: u64 = 40, "work an entry", Field;
    /// It has this much more, within which most small programmes end.
    least_head_start: u64 = 10_000_000, "work", Field;
    /// The ascent then has half of the time for so many steps, a third for as many more, and so on.
    ascent_steps_at_par: u64 = 120, "steps", Field;
    /// The simplex has so many times the time of the races under rough prices.
    rough_race_odds: f64 = 2.0, "factor", Field;

    // The best

    /// The other stages have so many times the time of the search for a first solution.
    first_solution_odds: f64 = 2.0, "factor", Solve;
    /// A sweep's tables are set up once the other stages have had so many times as long as that takes.
    unseen_tables: f64 = 5.0, "factor", Broad;
    /// The tables never have over so many times the time of the other stages, whatever they forecast.
    most_for_tables: f64 = 4.0, "factor", Broad;
    /// The rounds have so many times the time of the search of the whole.
    whole_search_odds: f64 = 2.0, "factor", Solve;
    /// In a round, the odds of the search by prices against the one that lists every solution.
    round_prices_odds: f64 = 6.0, "factor", Solve;
    /// Each round has so many times the options of the last.
    round_growth: f64 = 2.0, "factor", Solve;
    /// The odds of the beam search, against the search by prices.
    beam_odds: f64 = 0.5, "factor", Solve;
    /// Each later pass of the beam keeps so many times more paths.
    beam_growth: usize = 4, "factor", Solve;
    /// Finding a path in the beam's table, and choosing among them.
    beam_path_work: u64 = 120, "work a way", Profile;

    // The beam for large sets of pieces

    /// Finding the cells' neighbours and order, and sorting the options by those.
    packing_layout_work: f64 = 25.0, "work an entry", Profile;
    /// The first turn of the beam.
    packing_head_start: f64 = 150.0, "work an entry", Packings;
    /// The odds of the beam at first.
    packing_odds: f64 = 0.03, "factor", Packings;
    /// The odds of the beam grow by 1 with each so much time that it has had, times the square of the number of pieces.
    packing_patience: f64 = 2e6, "time", Packings;
    /// The prices are learnt in so many passes for each piece.
    pricing_passes: f64 = 0.25, "passes", Packings;
    /// The first pass lowers the price of a piece by so much for each time that the average path uses it.
    pricing_step: f64 = 4.0, "sides of a cell", Packings;
    /// What was learnt counts so many times over, so that the easy pieces are left for the end.
    price_exaggeration: f64 = 2.0, "factor", Packings;
    /// A pass has its full width for the last so many pieces. Before those, its width falls with the square of their number.
    packing_endgame: usize = 12, "pieces", Packings;
    /// Each pass that fails is followed by one so many times as wide.
    packing_growth: f64 = 1.5, "factor", Packings;

    // Local search

    /// The odds of a local search before it is set up.
    unseen_local: f64 = 1.0, "factor", Field;
    /// They are longer for a puzzle on a board, where a local search seldom wins.
    unseen_local_on_board: f64 = 20.0, "factor", Packings;
    /// With colours, its odds grow with the options that an item has, up to so many times.
    coloured_local_odds: f64 = 16.0, "factor", Broad;
    /// The odds of a local search that makes progress.
    local_odds: f64 = 0.5, "factor", Field;
    /// A local search is not idle until it has had so long.
    local_grace: f64 = 200.0, "work an entry", Field;
    /// The idle time of ejections counts once more if they have come within so many faulty items of a solution, and by the square of that.
    few_ejection_faults: f64 = 2.0, "items", Field;
    /// Flips need come only within so many.
    few_flip_faults: f64 = 12.0, "items", Field;
    /// Idle time also counts once more for each so much of it.
    local_patience: f64 = 1e8, "time", Field;
    /// Idle time counts at most so many times more.
    longest_local_odds: f64 = 100.0, "factor", Field;
    /// In a search for the best, the odds of a local search are so many times longer.
    improver_odds: f64 = 5.0, "factor", Field;
    /// Its idle time there counts so many times more.
    idle_improver_odds: f64 = 30.0, "factor", Field;
    /// Laying a matrix out for a local search.
    local_layout_work: f64 = 20.0, "work an entry", Profile;
    /// Drawing an item.
    local_step_work: u64 = 60, "work", Profile;
    /// Looking at an entry.
    local_entry_work: u64 = 3, "work", Profile;
    /// An option is not flipped back for up to so long.
    flip_tenure: u64 = 1, "flips", Field;
    /// At each solution, a mean option's cost counts as this much more of a penalty.
    cost_pressure: f64 = 0.01, "share", Field;
    /// The penalties of flips are halved whenever each item's has grown by so much, on average.
    flip_memory: f64 = 0.4, "raises", Field;

    // Augmenting paths

    /// Following an edge.
    matching_step_work: u64 = 10, "work", Profile;

    // Reductions in a race for solutions

    /// The odds of the searches for a symmetric solution, all together.
    symmetric_odds: f64 = 1.2, "factor", Packings;
    /// The odds of a look for symmetries, for the sake of a symmetric solution.
    unseen_symmetric: f64 = 3.0, "factor", Packings;
    /// Both are so many times shorter where all items have equally many options, which suggests a large group.
    regular_symmetric: f64 = 8.0, "factor", Field;
    /// A symmetry is rated by its cycles, times this power of how many times more those are than if none were short.
    short_cycle_penalty: f64 = 6.0, "power", Field;
    /// The odds of a search with equal items merged, times the bits in the number of solutions that one then stands for.
    copies_odds: f64 = 4.0, "factor", Packings;

    // The Pfaffian

    /// The odds of a Pfaffian, until it is set up.
    unseen_pfaffian: f64 = 2.0, "factor", Packings;
    /// Within so narrow a band, a sweep is most often sooner.
    narrow_band: u32 = 10, "items", Packings;
    /// `unseen_pfaffian` in such a band, which lets the sweep be tried first.
    unseen_narrow_pfaffian: f64 = 20.0, "factor", Packings;
    /// Drawing the graph in the plane, and directing its edges.
    planarity_work: f64 = 150.0, "work an entry", Profile;
    /// An inverse, and taking two rows out.
    pivot_work: f64 = 700.0, "work a pivot", Profile;
    /// A pivot takes this, times the square of the band's width.
    band_entry_work: f64 = 1.3, "work", Profile;

    // Bucket elimination

    /// The odds of bucket elimination, until it is set up.
    unseen_buckets: f64 = 100.0, "factor", Broad;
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

    /// Setting the links up.
    links_entry_work: f64 = 20.0, "work an entry", Profile;
    /// A link updated, or two items scanned.
    links_step_work: u64 = 4, "work a step", Profile;
    /// A node, apart from its steps.
    links_node_work: u64 = 50, "work a node", Profile;
    /// Copying what is left of a problem.
    links_residual_steps: u64 = 4, "steps an entry", Profile;
    /// A node is taken to scan no more items than this.
    links_longest_scan: u64 = 16_384, "items", Profile;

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
    flood_nodes: f64 = 45_000.0, "nodes", Profile;
    /// `flood_nodes` in a quick probe.
    quick_flood_nodes: f64 = 3000.0, "nodes", Profile;
    /// With no good forecast, a flood gives up once so many nodes are waiting, since most such floods are at the top of a large tree.
    unforecast_flood_width: usize = 512, "nodes", Profile;
    /// Below a flood that gave up, none is tried until only this share of its options are left.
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
    /// After losing this much, `links` keeps larger subtrees.
    handover_debt: f64 = 1e5, "work", Profile;
    /// A problem with up to so many times the options that it can take will fit a few levels down.
    near_fit: usize = 2, "factor", Broad;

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
    /// The share where colours are decided first. Those are few, so each is in many conflicts.
    colour_activity_fade: f64 = 0.88, "share", Field;
    /// The first modes last so long, and the nth pair of them n² times that.
    mode_conflicts: u64 = 1000, "conflicts", Solve;
    /// A steady run lasts a Luby multiple of this.
    steady_run: u64 = 64, "conflicts", Solve;
    /// A restless run lasts at least this long.
    restless_run: u64 = 50, "conflicts", Solve;
    /// A restless run ends when the recent glue is so many times the usual.
    worse_glue: f64 = 1.1, "factor", Solve;
    /// The nth thinning of the clauses comes √n times this after the last.
    thinning_conflicts: u64 = 200, "conflicts", Solve;
    /// A thinning spares this share of the idle clauses.
    spared_clauses: f64 = 0.25, "share", Solve;
    /// A clause of no more glue is never idle.
    lasting_glue: u32 = 2, "levels", Solve;
    /// A clause of no more glue is idle only after two thinnings without use.
    good_glue: u32 = 6, "levels", Solve;

    // Searches

    /// A search this short ends sooner than a choice of engine would be made.
    trial_work: u64 = 100_000, "work", Profile;
    /// A trial is longer by this much, since setting up takes longer too.
    trial_entry_work: u64 = 10, "work an entry", Profile;
    /// Showing a solution to a visitor.
    shown_option_work: u64 = 12, "work an option", Profile;
    /// The shortest run between restarts, beyond one way down the tree.
    restart_work: u64 = 2_000_000, "work", Profile;
    /// The most for the exact count at the end of a probe.
    probe_leaf_work: u64 = 300_000, "work", Profile;
    /// A count that takes less than one part in so many of that lets the next probe count higher up.
    probe_leaf_parts: u64 = 32, "parts", Profile;
    /// Quick probes put a search on `bits` at about this many times its work.
    quick_probe_bias: f64 = 2.0, "factor", Profile;
    /// In a problem with more items, probes by `links` first look for a tree beyond the horizon.
    wide_items: usize = 256, "items", Profile;

    // Progress

    /// The share of the work that goes on probes.
    probe_share: f64 = 0.01, "share", Profile;

    // Estimates

    /// The forecast of a sweep has no upper end if its frontier is to grow by more than this.
    foreseeable_growth: f64 = 1.5, "factor", Estimates;

    // Shards

    /// A task of less work is not worth cutting.
    least_task_work: f64 = 100_000.0, "work", Profile;
    /// A task of this much is small, and is measured by counting it.
    small_task_work: f64 = 2_000_000.0, "work", Profile;
    /// A task has so many probes, if they cost less than it does.
    few_task_probes: u64 = 8, "probes", Profile;
    /// A task has so many probes, if they cost less than half of it.
    some_task_probes: u64 = 32, "probes", Profile;
    /// A task has so many probes, if they cost less than the share of work that goes on probes.
    many_task_probes: u64 = 64, "probes", Profile;
    /// A task has so many probes, if they cost less than a task that is worth cutting.
    short_task_probes: u64 = 200, "probes", Profile;

    // Finding symmetries

    /// Looking at a vertex or an edge of a matrix's graph.
    labelling_work: f64 = 6.0, "work a step", Profile;
    /// Making a matrix's graph and its canonical form.
    form_work: f64 = 60.0, "work an entry", Profile;
    /// Copying out what a subtree leaves.
    residual_work: f64 = 20.0, "work an entry", Profile;
    /// Seeing that a problem has no symmetry.
    first_look_work: f64 = 120.0, "work an entry", Profile;
    /// While it opens a frontier, a search by orbits expects to need so many times what it has had.
    opening_odds: f64 = 1.0, "factor", Symmetry;
    /// The odds of a search by orbits for one solution, where it gains only if there is none.
    large_group_odds: f64 = 1.5, "factor", Symmetry;
    /// `large_group_odds` where the group is small or unknown, so that it gains little.
    small_group_odds: f64 = 8.0, "factor", Symmetry;
    /// Pivots get a group of up to so many, since little of it survives the first choice.
    small_group: usize = 96, "symmetries", Symmetry;
    /// A frontier is opened for at least so long.
    least_opening_work: f64 = 5e6, "work", Symmetry;
    /// Opening is worth much while it drops more than this share of the branches as images of others.
    sparing_share: f64 = 0.1, "share", Symmetry;
    /// While it spares many branches, opening may take this share of the time that the search of the frontier would.
    sparing_opening: f64 = 1.0, "share", Symmetry;
    /// `sparing_opening` while it spares few.
    plain_opening: f64 = 0.03, "share", Symmetry;

    // Pivots

    /// Each further option of a layer that a subtree takes leaves it this share of the work.
    further_option_share: f64 = 0.2, "share", Profile;
    /// A subtree is reduced by symmetry again only if it has about this share of the work. Each costs a start.
    reduce_again_share: f64 = 0.15, "share", Profile;
    /// What an option leaves cannot make up for more than so many times the fewest orbits.
    pivot_orbit_slack: f64 = 3.0, "factor", Profile;
    /// The share of a search that may go on probing its pivots.
    pivot_probe_share: f64 = 0.03, "share", Profile;
    /// With less than this for each, probes tell pivots apart worse than their rating does.
    least_pivot_work: f64 = 2e8, "work", Profile;
    /// The best-rated pivot is taken to cost this share of what its probes say, so that luck seldom ousts it.
    favourite_pivot_discount: f64 = 0.75, "share", Profile;

    // Series

    /// Finding or merging an edge of a strip.
    strip_edge_work: usize = 30, "work", Profile;

    // The order of a sweep

    /// Rating an order that is given.
    given_order_work: usize = 4, "work an entry", Profile;
    /// Finding and rating an order.
    found_order_work: usize = 30, "work an entry", Profile;
    /// The rating is rough, so a given order counts as this share of it.
    given_order_discount: f64 = 0.5, "share", Profile;
    /// What a global item adds to the width of every frontier.
    global_item_width: f64 = 0.25, "bits", Profile;
    /// What an item adds that is global only so that it can go by inclusion–exclusion. It doubles the subsets, but a subset costs far less than a state.
    side_item_width: f64 = 0.55, "bits", Profile;
    /// An item may be global if it shares options with more than one in so many of the items.
    global_item_reach: usize = 3, "items", Profile;
    /// Rounds of averaging, which straighten the fronts along the axis.
    axis_smoothing: usize = 6, "rounds", Profile;
    /// How strongly the middle one of three greedy orders is held to the axis.
    axis_pull: f64 = 1.5, "mean options of an item, a step", Profile;
    /// How strongly the strictest greedy order is held to the axis.
    strong_axis_pull: f64 = 4.0, "mean options of an item, a step", Profile;
    /// How strongly the freest greedy order is held to the axis.
    weak_axis_pull: f64 = 0.5, "mean options of an item, a step", Profile;

    // The build of a sweep

    /// Laying a matrix out.
    layout_entry_work: u64 = 90, "work an entry", Profile;
    /// Laying a level out.
    layout_level_work: u64 = 200, "work a level", Profile;
    /// Moving the window on to a level.
    window_level_work: usize = 150, "work", Profile;
    /// Looking ahead from a state, or setting the window up for a cell.
    look_work: usize = 20, "work", Profile;
    /// Looking ahead costs this much more for each block of the window, or word of its masks.
    look_block_work: usize = 8, "work a block", Profile;
    /// Looking at one cell, or covering one by a forced move.
    survey_work: usize = 4, "work a cell", Profile;
    /// Finding a state in its table.
    edge_work: usize = 30, "work an edge", Profile;
    /// A frontier of more states outgrows the cache.
    cached_frontier: f64 = 8192.0, "states", Broad;
    /// Beyond the cache, the work of a state grows by this share with each doubling.
    frontier_slowdown: f64 = 0.18, "share", Broad;
    /// The most that the work of a state grows.
    slowest_frontier: f64 = 2.2, "factor", Profile;
    /// Looking ahead pays if it drops this share of the states.
    least_dropped: f64 = 0.1, "share", Profile;
    /// Where looking ahead does not pay, so many levels do without.
    resting_levels: usize = 64, "levels", Profile;
    /// Looking ahead is tried again once the frontier has grown by this much.
    resting_growth: f64 = 2.0, "factor", Broad;
    /// Levels with fewer states than this always look ahead.
    resting_states: usize = 200, "states", Profile;
    /// The window's table of unions has at most so many blocks, so that it stays in the cache.
    most_union_blocks: usize = 8192, "blocks", Profile;
    /// A round on one thread is so long, which keeps its buffers in the cache.
    lone_round: u64 = 100_000, "time", Profile;
    /// A round on several threads is longer, since they meet twice in each.
    shared_round: u64 = 2_000_000, "time", Profile;
    /// A thread joins a round only for so much.
    least_round_share: usize = 150_000, "work", Profile;
    /// Where edges are kept, this share of the work is on one thread.
    naming_share: f64 = 0.4, "share", Profile;
    /// What a state costs apart from its moves.
    level_load: f64 = 2.0, "moves", Profile;
    /// What is left of the weight of earlier levels, when one more is entered.
    frontier_fade: f64 = 0.6, "share", Broad;
    /// Later frontiers are taken to grow with their width by this share of the slope so far.
    slope_kept: f64 = 0.5, "share", Broad;
    /// A level with more states is sorted, so that like states lie together.
    sorted_level: usize = 256, "states", Profile;
    /// Sorting a level.
    sort_work: u64 = 50, "work a state", Profile;
    /// Turning the edges that were met into a graph, and folding that.
    graph_work: f64 = 52.0, "work an edge", Profile;
    /// The most that is held while the graph is made.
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
    /// Beyond the caches, the work of a pass grows by this share with each doubling.
    slower_each_doubling: f64 = 0.25, "share", Profile;
    /// The most that the work of a pass grows.
    slowest_passes: f64 = 2.0, "factor", Profile;
    /// The share of a build's edges that are taken to lead to the end. It errs low, since the build soon tells.
    live_edges: f64 = 0.5, "share", Broad;
    /// The edges at each depth of the tree of subsets, against those at the depth before.
    subset_growth: f64 = 1.82, "factor", Profile;
    /// What a mirror divides the passes' work by.
    mirror_saving: f64 = 1.8, "factor", Profile;
    /// The nodes that passes report.
    pass_node_rate: f64 = 0.2, "nodes a unit of work", Profile;
    /// A program's stage has about so many steps, so that the slots which they add to stay in the nearest cache.
    stage_steps: usize = 512, "steps", Profile;
    /// The lanes fetch a slot so many steps before its use.
    fetch_ahead: usize = 32, "steps", Profile;
    /// The lanes fetch ahead only where the slots take more than this.
    cached_slot_bytes: usize = 1_000_000, "bytes", Profile;
}
