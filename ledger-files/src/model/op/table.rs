//! The table of operations.
//!
//! A row is `OP ["function"] = CALLEE::method(ARGUMENTS) -> RESULT [what it does];`. The kernel's method says what it
//! means. The interpreter calls that method with these arguments, so a row that disagrees with it doesn't compile.

/// Hands every row to a macro.
macro_rules! operations {
    ($each:ident) => {
        $each! {
            // Arithmetic.
            Add = KernelMut::add(Quantity, Quantity) -> Quantity [Faults, Folds(|x| x[0] + x[1])];
            Subtract = KernelMut::subtract(Quantity, Quantity) -> Quantity [Faults, Folds(|x| x[0] - x[1])];
            Multiply = KernelMut::multiply(Number, Number) -> Number
                [Faults, Folds(|x| millionths::multiply(x[0], x[1]))];
            Divide = KernelMut::divide(Number, Number) -> Number [Faults, Folds(|x| millionths::divide(x[0], x[1]))];
            Modulo "mod" = KernelMut::modulo(Quantity, Quantity) -> Quantity
                [Faults, Folds(|x| millionths::modulo(x[0], x[1]))];
            Pow "pow" = KernelMut::pow(Number, Number) -> Number [Faults, Folds(|x| millionths::pow(x[0], x[1]))];
            Sqrt "sqrt" = KernelMut::sqrt(Number) -> Number [Faults, Folds(|x| millionths::sqrt(x[0]))];
            Negate = Maths::negate(Quantity) -> Quantity [Folds(|x| 0.0 - x[0])];
            Percent = Maths::percent(Quantity) -> Quantity [Folds(|x| millionths::percent(x[0]))];
            Abs "abs" = Maths::abs(Quantity) -> Quantity [Folds(|x| millionths::abs(x[0]))];
            Floor "floor" = Maths::floor(Quantity) -> Quantity [Folds(|x| millionths::floor(x[0]))];
            Ceil "ceil" = Maths::ceil(Quantity) -> Quantity [Folds(|x| millionths::ceil(x[0]))];
            Round "round" = Maths::round_whole(Quantity) -> Quantity [Folds(|x| millionths::round_whole(x[0]))];
            Min = Maths::min(Quantity, Quantity) -> Quantity [Folds(|x| millionths::min(x[0], x[1]))];
            Max = Maths::max(Quantity, Quantity) -> Quantity [Folds(|x| millionths::max(x[0], x[1]))];
            Clamp "clamp" = Maths::clamp(Quantity, Quantity, Quantity) -> Quantity
                [Folds(|x| millionths::clamp(x[0], x[1], x[2]))];
            Equal = Maths::equal(Quantity, Quantity) -> Bool [];
            Less = Maths::less(Quantity, Quantity) -> Bool [];

            // Draws.
            Chance "chance" = KernelMut::chance(Number, Stream) -> Bool [Draws];
            Random "random" = KernelMut::random(Quantity, Quantity, Stream) -> Quantity [Draws];
            Roll "roll" = KernelMut::roll(Number, Number, Stream) -> Number [Draws, Faults];

            // The running code's own. When an instance's vars or stacks move, the kernel wakes all its lines.
            Source = Kernel::source(Frame) -> Actor [Reads(Presence)];
            Credit = Kernel::credit(Frame) -> Actor [Reads(Presence)];
            Target = Kernel::target(Frame) -> Actor [];
            TargetSpot = Kernel::target_spot(Frame) -> Spot [Reads(Place)];
            Candidate = Kernel::candidate() -> Actor [];
            Var = Kernel::var_word(Frame, Id) -> Word [];
            VarActor = Kernel::var_actor(Frame, Id) -> Actor [Reads(Presence)];
            OwnStacks = Kernel::own_stacks(Frame) -> Number [];
            OwnLeft = Kernel::own_left(Frame) -> Time [Samples("an effect's time left")];
            OwnAge = Kernel::own_age(Frame) -> Time [Samples("an effect's age")];
            Kept = Kernel::kept(Frame, Id) -> Word [];
            Keep = KernelMut::keep(Frame, Id, Word) -> Nothing [];

            ChannelBeat = Kernel::channel_beat(Frame, Id) -> Number [];
            Number = KernelMut::number(Frame, Id) -> Number [Samples("an ability's number")];
            Tuned = KernelMut::tuned(Frame, Id, Id, Number) -> Number [Samples("an ability's number")];

            // Points.
            Point "point" = Kernel::point(Number, Number) -> Spot [];
            Toward "toward" = Kernel::toward(Spot, Spot, Number, OptionalNumber) -> Spot [];
            IsNowhere = Kernel::is_nowhere(Spot) -> Bool [];

            // Reads of the world.
            Now "now" = Kernel::now() -> Time [Samples("the clock")];
            Global = Kernel::global(Id) -> Actor [Reads(Global)];
            Stat = KernelMut::stat(Actor, Id) -> Number [Reads(Stat)];
            StoredStat = Kernel::stored(Actor, Id, Number) -> Number [Reads(Stat)];
            Base = Kernel::stored(Actor, Id, Number) -> Number [Reads(Base)];
            Pool = Kernel::stored(Actor, Id, Number) -> Number [Reads(Pool)];
            // Lowering puts this in place of those three, once all that they read has been noted.
            Held = Kernel::held(Frame, Id) -> Number [];
            Link = Kernel::linked(Actor, Id) -> Actor [Reads(Link)];
            Property = Kernel::property(Actor, Id) -> Word [Reads(Property)];
            Keeper = Kernel::keeper(Actor) -> Actor [Reads(Keeper)];
            IsInPile "kept" = Kernel::is_in_pile(Actor, Pile) -> Bool [Reads(Keeper)];
            Index "index" = Kernel::pile_index(Actor) -> Number [Samples("a position in a pile")];
            Choosing "choosing" = Kernel::choosing(Actor) -> Bool [Reads(Busy)];
            ArchetypeOf = Kernel::archetype_of(Actor) -> ARCHETYPE [Reads(Presence)];
            PlaceOf = Kernel::place_of(Actor) -> Spot [Reads(Place)];
            EndOf = Kernel::end_of(Actor) -> End [Reads(Place)];
            // Whatever gives these an actor is itself woken when that actor goes.
            Alive "alive" = Kernel::alive(Actor) -> Bool [];
            Same = Kernel::same(Actor, Actor) -> Bool [];
            Has = Kernel::has(Actor, Tag) -> Bool [Reads(Tag)];
            Busy "busy" = Kernel::busy(Actor, OptionalTag) -> Bool [Reads(Busy)];
            Stacks "stacks" = Kernel::stacks(Actor, EFFECT, Giver) -> Number [Reads(Instances)];
            Left "left" = Kernel::left(Actor, EFFECT, Giver) -> Time
                [Samples("an effect's time left"), Reads(Instances)];
            VarTotal "value" = Kernel::var_total(Actor, VarOwner, Var, Giver) -> Number [Reads(Instances)];
            Cooldown "cooldown" = KernelMut::cooldown(Actor, ABILITY) -> Time [Samples("a cooldown")];
            Distance "distance" = KernelMut::distance(End, End) -> Number [Samples("a distance"), Reads(Radius)];
            Seen = KernelMut::seen(Actor, Actor) -> Bool
                [Samples("what a side sees"), Reads(Sight), Reads(Radius)];
            Fact = Kernel::fact(Fact, Actor, Actor) -> Number [Samples("a fact")];
            SeenAt = KernelMut::seen_at(Actor, End) -> Bool [Samples("what a side sees"), Reads(Sight), Reads(Radius)];
            Spots "spots" = KernelMut::spots(Actor, End) -> Bool
                [Samples("what an actor sees"), Reads(Sight), Reads(Radius)];
            FactAt = Kernel::fact_at(Fact, End, End) -> Number [Samples("a fact")];
            // Only the code of filters and queries asks these.
            Matches = Kernel::matches(Actor, Actor) -> Bool [];
            AreAllies = Kernel::are_allies(Actor, Actor) -> Bool [Samples("a side")];
            AreEnemies = Kernel::are_enemies(Actor, Actor) -> Bool [Samples("a side")];
            Side = Kernel::side(Actor) -> Actor [Samples("a side")];

            // Reads of definitions, which never move.
            WithBit = Kernel::tag_with_bit(TAG) -> Tag [];
            OwnTag = Kernel::own_tag(KindOfNext, AnyName) -> TAG [];
            NameHas = Kernel::name_has(KindOfNext, AnyName, Tag) -> Bool [];
            DeclaredStat = Kernel::declared_stat(ARCHETYPE, Id) -> Number [];
            DeclaredProperty = Kernel::declared_property(ARCHETYPE, Id) -> Word [];
            Position = Kernel::position(TAG, List) -> Number [];

            // Reads of the event.
            EventKind = EventField::kind() -> Id [];
            EventSubject = EventField::subject() -> Actor [];
            EventCredit = EventField::credit() -> Actor [Reads(Presence)];
            EventDealer = EventField::dealer() -> Actor [Reads(Presence)];
            EventPool = EventField::pool() -> Id [];
            EventAmount = EventField::amount() -> Number [];
            EventExcess = EventField::excess() -> Number [];
            EventAbsorbed = EventField::absorbed() -> Number [];
            EventFromPile = EventField::from_pile() -> Id [];
            EventToPile = EventField::to_pile() -> Id [];
            EventTarget = EventMethod::target() -> Actor [];
            EventTargetSpot = EventMethod::target_spot() -> Spot [];
            EventGrantSource = EventMethod::grant_source() -> Actor [];
            EventPortion = EventMethod::portion(TAG) -> Number [];
            EventEffect = EventMethod::about() -> EFFECT [];
            EventAbility = Kernel::event_ability(Event) -> ABILITY [];
            EventHas = Kernel::event_has(Event, Tag) -> Bool [];

            // Rules, steps and loops.
            Step = KernelMut::step(Id) -> Bool [Faults];
            Enter = KernelMut::enter(Frame, Event, Code) -> Bool [Faults];
            Leave = KernelMut::leave(Event) -> Nothing [];
            EnterLeaf = KernelMut::enter_leaf(Frame, Event, Code) -> Bool [Faults];
            LeaveLeaf = KernelMut::leave_leaf(Event) -> Nothing [];
            Spend = KernelMut::spend(Frame, Number) -> Nothing [Raises];
            EndSelf = KernelMut::end_self(Frame) -> Nothing [Raises];
            CountDown = KernelMut::count_down(Frame, Event) -> Nothing [Raises];
            Count = Maths::count(Number) -> Word [];
            FromCount = Maths::from_count(Word) -> Number [];
            NextTurn = Turns::next_turn(Word) -> Bool [Faults];
            NextActor = Turns::next_actor(Found) -> Actor [];
            NextName = Turns::next_name(Found) -> Word [];
            TurnsTaken = Kernel::turns_taken(Found) -> Number [];
            NoTurns = Kernel::no_turns() -> Found [];
            Draws = KernelMut::draws(Id, Bool, Stream, Number, Found) -> Draws [Draws];
            DrawsLeft = Kernel::draws_left(Draws) -> Number [];
            Drawn = Kernel::drawn(Draws) -> Found [];
            NextDraw = Turns::next_draw(Draws) -> Word [Draws];

            // Pauses. Each is given its row, the words that it keeps, and its loops.
            Wait = KernelMut::wait(Frame, Id, List, List, Time) -> Nothing [Pauses, Raises];
            Settle = KernelMut::wait_to_settle(Frame, Id, List, List) -> Nothing [Pauses, Raises];
            Choose = KernelMut::choose(Frame, Id, List, List, Number, Bool, Actor) -> Bool [Pauses, Raises];
            Segment = Kernel::segment() -> Id [];
            Live = Kernel::live(Id) -> Word [];
            TurnsLeft = KernelMut::turns_left(Id, Number) -> Found [];

            // Steps.
            Deal = KernelMut::deal(Frame, Actor, Number, TAG, Borrowed) -> Nothing [Raises];
            Heal = KernelMut::heal(Frame, Actor, Number, Borrowed) -> Nothing [Raises];
            Change = KernelMut::change(Frame, Id, Id, Actor, List, Borrowed, List) -> Nothing [Raises];
            ChangeBy = KernelMut::change_by(Frame, Actor, Id, Id, Actor, List, Borrowed, List) -> Nothing [Raises];
            OnceDue = KernelMut::once_due(Actor, Id, Time) -> Bool [Faults];
            OnceLanded = KernelMut::once_landed(Actor, Id) -> Nothing [];
            Once = KernelMut::once(Frame, Id, Built, Built) -> Bool [Faults];
            BeginWith = KernelMut::begin_with() -> With [];
            With = KernelMut::with(Built) -> Nothing [Faults];
            Apply = KernelMut::apply(Frame, Actor, EFFECT, Borrowed) -> Nothing [Raises];
            Remove = KernelMut::remove(Frame, Actor, TAG, Borrowed) -> Nothing [Raises];
            RemoveSelf = KernelMut::remove_self(Frame) -> Nothing [Raises];
            Revive = KernelMut::revive(Frame, Actor, Number) -> Nothing [Raises];
            Raise = KernelMut::raise_noting(Frame, Id, Borrowed, Borrowed, List, Bool) -> Nothing [Raises];
            AnswerWord = Kernel::answer_word(Found, Id) -> Word [];
            AnswerHas = Kernel::answer_has(Found, TAG) -> Bool [];
            EndAnswer = KernelMut::end_answer(Found) -> Nothing [];
            Copy = KernelMut::create_copy(Frame, Actor, Built, Built, With) -> Actor [Raises];
            Turn = KernelMut::turn_into(Frame, Actor, ARCHETYPE, With) -> Nothing [Raises];
            Create = KernelMut::create(Frame, ARCHETYPE, Built, Built, With) -> Actor [Raises];
            Destroy = KernelMut::destroy(Frame, Actor) -> Nothing [Raises];
            MoveTo = KernelMut::move_to(Frame, Actor, Actor, Pile, Bool) -> Nothing [Raises];
            MoveAnywhere = KernelMut::move_anywhere(Frame, Actor, Actor, Pile, Stream) -> Nothing [Draws, Raises];
            MoveBeside = KernelMut::move_beside(Frame, Actor, Actor, Bool, Actor) -> Actor [Raises];
            Shuffle = KernelMut::shuffle(Actor, Pile, Stream) -> Nothing [Draws];
            Place = KernelMut::place(Frame, Actor, Spot) -> Nothing [Raises];
            Stop = KernelMut::stop(Frame, Actor) -> Nothing [Raises];
            Reset = KernelMut::reset(Actor, ABILITY, Built) -> Nothing [];
            Request = KernelMut::request(Frame, Id, Actor, Number, Actor) -> Nothing [Raises];
            RequestAt = KernelMut::request_at(Id, Spot, Number, Actor) -> Nothing [];
            DelayWindup = KernelMut::delay_windup(Actor, Borrowed, Time) -> Nothing [];
            DelayCooldowns = KernelMut::delay_cooldowns(Actor, Borrowed, Time) -> Nothing [];
            DelayEffects = KernelMut::delay_effects(Actor, Borrowed, Time) -> Nothing [];
            Activate = KernelMut::activate(Borrowed) -> Outcome [Raises];
            SetBase = KernelMut::set_base(Actor, Id, Number) -> Nothing [];
            SetLink = KernelMut::set_link(Actor, Id, Actor) -> Nothing [];
            SetGlobal = KernelMut::set_global(Id, Actor) -> Nothing [];
            SetNumber = KernelMut::set_number(Actor, Id, Number) -> Nothing [];
            SetName = KernelMut::set_id(Actor, Id, AnyName) -> Nothing [];
            SetSpot = KernelMut::set_spot(Actor, Id, Spot) -> Nothing [];
            SetPool = KernelMut::set_pool(Actor, Id, Number) -> Nothing [];
            SetVar = KernelMut::set_var(Frame, Id, Number) -> Nothing [];
            SetVarSpot = KernelMut::set_var_spot(Frame, Id, Spot) -> Nothing [];
            SetVarWord = KernelMut::set_var_word(Frame, Id, Word) -> Nothing [];

            // The steps of `before` rules.
            Scale = KernelMut::scale(Event, TAG, Number) -> Nothing [Faults];
            ScaleTime = KernelMut::scale_time(Event, Number) -> Nothing [Faults];
            AddAmount = KernelMut::add_amount(Event, TAG, Number) -> Nothing [Faults];
            Cap = KernelMut::cap(Event, TAG, Number) -> Nothing [];
            SetAmount = KernelMut::set_amount(Event, TAG, Number) -> Nothing [];
            SetTarget = KernelMut::set_target(Event, End) -> Nothing [];
            Prevent = KernelMut::prevent(Event) -> Nothing [];
            Mark = KernelMut::mark(Event, Tag) -> Nothing [];
            Convert = KernelMut::convert(Event, Number, TAG, TAG) -> Nothing [Faults];
            Absorb = KernelMut::absorb(Frame, Event, TAG, Id, Built) -> Nothing [];
            AbsorbVital = KernelMut::absorb(Frame, Event, TAG, Id, Built) -> Nothing [Raises];
            AbsorbVar = KernelMut::absorb_var(Frame, Event, TAG, Id, Built) -> Nothing [Raises];
        }
    };
}

pub(crate) use operations;
