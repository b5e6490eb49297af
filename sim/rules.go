package sim

// Rules holds every tunable of the game. A field's tags give its key in the
// rules file, its default, its range, its unit and its meaning; DefaultRules,
// Validate and Constants all read them from here.
//
// Lengths are in units: a column is 1 unit wide and a row is 2 units tall.
type Rules struct {
	Sea        SeaRules       `toml:"sea"`
	Passengers PassengerRules `toml:"passengers"`
	Boat       BoatRules      `toml:"boat"`
	Rescue     RescueRules    `toml:"rescue"`
	Hazards    HazardRules    `toml:"hazards"`
	Gale       GaleRules      `toml:"gale"`
	Survival   SurvivalRules  `toml:"survival"`
	Crew       CrewRules      `toml:"crew"`
}

// SeaRules shape the map.
type SeaRules struct {
	Columns       int     `toml:"width"           default:"120" range:"10 20000" unit:"cells" doc:"Width of the sea"`
	Rows          int     `toml:"height"          default:"30"  range:"5 5000"   unit:"cells" doc:"Height of the sea"`
	ShipRadius    float64 `toml:"ship_radius"     default:"5"   range:"0 20"     unit:"units" doc:"Radius of the Asimov; 0 leaves it out of a sea without boats"`
	Reefs         int     `toml:"reefs"           default:"6"   range:"0 1000"   unit:"reefs" doc:"Reefs, mirrored left to right"`
	MinReefRadius float64 `toml:"min_reef_radius" default:"2"   range:"0.5 20"   unit:"units" doc:"Radius of the smallest reef"`
	MaxReefRadius float64 `toml:"max_reef_radius" default:"4.5" range:"0.5 20"   unit:"units" doc:"Radius of the largest reef"`
	ChannelWidth  float64 `toml:"channel_width"   default:"6"   range:"1 40"     unit:"units" doc:"Least open water around each reef"`
	StartDistance float64 `toml:"start_distance"  default:"16"  range:"1 1000"   unit:"units" doc:"From the centre to each boat's start"`
}

// PassengerRules say who drifts, and how fast.
type PassengerRules struct {
	Initial           int     `toml:"initial"      default:"60"  range:"0 2000000" unit:"people"    doc:"Passengers at the start"`
	Maximum           int     `toml:"maximum"      default:"100" range:"0 2000000" unit:"people"    doc:"Most passengers at once, at sea and in boats"`
	ArrivalsPerSecond float64 `toml:"rate"         default:"0.8" range:"0 10000"   unit:"people/s"  doc:"Mean rate of new arrivals"`
	MeanSpeed         float64 `toml:"speed"        default:"3"   range:"0 100"     unit:"units/s"   doc:"Mean cruise speed"`
	SpeedSpread       float64 `toml:"speed_spread" default:"0.5" range:"0 1"       unit:"of speed"  doc:"Cruise speeds are uniform within this share of the mean"`
	Radius            float64 `toml:"radius"       default:"0.5" range:"0.25 2"    unit:"units"     doc:"Radius of a passenger"`
	LightMass         float64 `toml:"light_mass"   default:"1"   range:"0.5 10"    unit:"mass units" doc:"Mass of a passenger drawn as @"`
	MediumMass        float64 `toml:"medium_mass"  default:"1.5" range:"0.5 10"    unit:"mass units" doc:"Mass of a passenger drawn as &"`
	HeavyMass         float64 `toml:"heavy_mass"   default:"2"   range:"0.5 10"    unit:"mass units" doc:"Mass of a passenger drawn as #"`
}

// BoatRules say how a boat handles.
type BoatRules struct {
	Radius            float64 `toml:"radius"       default:"2"     range:"0.5 5"  unit:"units"      doc:"Radius of a boat"`
	Mass              float64 `toml:"mass"         default:"30"    range:"1 1000" unit:"mass units" doc:"Mass of an empty boat"`
	CruiseSpeed       float64 `toml:"cruise_speed" default:"12"    range:"0 100"  unit:"units/s"    doc:"Speed that steady rowing reaches"`
	AsternShare       float64 `toml:"astern_share" default:"0.5"   range:"0 1"    unit:"of ahead"   doc:"Strength of rowing astern"`
	KeelDragPerSecond float64 `toml:"keel_drag"    default:"1"     range:"0.1 30" unit:"1/s"        doc:"Drag on an empty boat along its keel"`
	SideDragPerSecond float64 `toml:"side_drag"    default:"3"     range:"0.1 30" unit:"1/s"        doc:"Drag on an empty boat across its keel"`
	TurnSeconds       float64 `toml:"turn_time"    default:"0.125" range:"0 5"    unit:"s"          doc:"Least time between two turns of 22.5 degrees"`
	Capacity          int     `toml:"capacity"     default:"10"    range:"1 100"  unit:"people"     doc:"Most people in one boat"`
	Hull              int     `toml:"hull"         default:"3"     range:"1 9"    unit:"points"     doc:"Crashes that sink a boat"`
}

// RescueRules say how points are won.
type RescueRules struct {
	RoundSeconds     float64 `toml:"duration"        default:"180" range:"1 3600" unit:"s"        doc:"Length of a calm round"`
	PickUpPoints     int     `toml:"pickup_points"   default:"10"  range:"0 1000" unit:"points"   doc:"For taking someone aboard; lost again if they are spilled"`
	DeliveryPoints   int     `toml:"delivery_points" default:"20"  range:"0 1000" unit:"points"   doc:"For bringing someone to the Asimov"`
	UnloadRange      float64 `toml:"unload_range"    default:"2"   range:"0.1 20" unit:"units"    doc:"Widest gap to the Asimov across which a boat unloads"`
	UnloadSpeed      float64 `toml:"unload_speed"    default:"4"   range:"0.1 100" unit:"units/s" doc:"A boat unloads only below this speed"`
	UnloadsPerSecond float64 `toml:"unload_rate"     default:"5"   range:"0.1 60" unit:"people/s" doc:"Rate of unloading"`
	ShipReboundSpeed float64 `toml:"ship_rebound"    default:"1"   range:"0.1 100" unit:"units/s" doc:"Fastest rebound of a boat from the Asimov"`
}

// HazardRules say what reefs and rams do.
type HazardRules struct {
	CrashSpeed         float64 `toml:"crash_speed"      default:"6"   range:"0 1000" unit:"units/s"   doc:"From this impact speed a reef breaks the hull"`
	AgroundSeconds     float64 `toml:"aground_time"     default:"1.5" range:"0 60"   unit:"s"         doc:"How long a reef holds a boat"`
	RefloatSeconds     float64 `toml:"refloat_time"     default:"1"   range:"0 60"   unit:"s"         doc:"After that, how long a gentle touch only bounces"`
	SunkSeconds        float64 `toml:"sunk_time"        default:"4"   range:"0 60"   unit:"s"         doc:"Wait for a new boat"`
	NewBoatSafeSeconds float64 `toml:"new_boat_safety"  default:"2"   range:"0 60"   unit:"s"         doc:"How long a new boat is safe from reefs and rams"`
	RamSpeed           float64 `toml:"ram_speed"        default:"5"   range:"0 1000" unit:"units/s"   doc:"Above this impact speed a bow in the side is a ram"`
	RamImmuneSeconds   float64 `toml:"ram_immunity"     default:"3"   range:"0 60"   unit:"s"         doc:"How long a rammed boat is safe from rams"`
	SpillShare         float64 `toml:"spill_share"      default:"0.5" range:"0 1"    unit:"of aboard" doc:"Share that a crash or a ram spills, rounded up"`
	SpillSeconds       float64 `toml:"spill_time"       default:"1"   range:"0 60"   unit:"s"         doc:"How long spilled people cannot be picked up"`
}

// GaleRules shape the sprint and the happenings, in whichever mode they occur.
type GaleRules struct {
	RoundSeconds float64 `toml:"duration" default:"90" range:"1 3600" unit:"s" doc:"Length of a gale"`

	SprintSpeed      float64 `toml:"sprint_speed"     default:"20"  range:"0 100"  unit:"units/s" doc:"Speed of a sprint"`
	SprintSeconds    float64 `toml:"sprint_time"      default:"0.5" range:"0.1 5"  unit:"s"       doc:"Length of a sprint"`
	RechargeSeconds  float64 `toml:"sprint_recharge"  default:"4"   range:"0.1 60" unit:"s"       doc:"From one sprint to the next"`
	RamImmuneSeconds float64 `toml:"ram_immunity"     default:"6"   range:"0 60"   unit:"s"       doc:"How long a rammed boat is safe from rams in a gale"`
	FullLoadPoints   int     `toml:"full_load_points" default:"50"  range:"0 1000" unit:"points"  doc:"For coming home with a full boat"`

	MinGapSeconds    float64 `toml:"min_gap"        default:"15" range:"2 600" unit:"s"     doc:"Least time from one happening to the next"`
	MaxGapSeconds    float64 `toml:"max_gap"        default:"18" range:"2 600" unit:"s"     doc:"Most time from one happening to the next"`
	WarningSeconds   float64 `toml:"warning_time"   default:"4"  range:"0 30"  unit:"s"     doc:"How far ahead a happening is announced"`
	HappeningSeconds float64 `toml:"happening_time" default:"12" range:"1 60"  unit:"s"     doc:"How long a happening lasts"`
	FinaleSeconds    float64 `toml:"finale_time"    default:"15" range:"0 600" unit:"s"     doc:"Length of the finale, up to a third of the round"`
	FinaleFactor     int     `toml:"finale_factor"  default:"2"  range:"1 10"  unit:"times" doc:"What points count in the finale"`

	IcebergRadius float64 `toml:"iceberg_radius" default:"3.5" range:"1 10"    unit:"units"      doc:"Radius of an iceberg"`
	IcebergMass   float64 `toml:"iceberg_mass"   default:"400" range:"1 2000"  unit:"mass units" doc:"Mass of an iceberg"`
	IcebergSpeed  float64 `toml:"iceberg_speed"  default:"3.5" range:"0 20"    unit:"units/s"    doc:"Speed of an iceberg"`
	CurrentSpeed  float64 `toml:"current_speed"  default:"3.5" range:"0 20"    unit:"units/s"    doc:"Speed of a current"`
	RaftRadius    float64 `toml:"raft_radius"    default:"2.5" range:"1 10"    unit:"units"      doc:"Radius of a raft"`
	RaftPeople    int     `toml:"raft_people"    default:"8"   range:"1 100"   unit:"people"     doc:"People on a raft"`
	RaftPerSecond float64 `toml:"raft_rate"      default:"3"   range:"0.1 60"  unit:"people/s"   doc:"Rate at which they board a slow boat"`
	RaftPoints    int     `toml:"raft_points"    default:"30"  range:"0 1000"  unit:"points"     doc:"For taking someone off a raft"`
	CaptainPoints int     `toml:"captain_points" default:"200" range:"0 10000" unit:"points"     doc:"For bringing the liner's captain to the Asimov"`
	LanternRange  float64 `toml:"lantern_range"  default:"13"  range:"1 1000"  unit:"units"      doc:"How far from a boat one sees in fog"`
	ShipSpeed     float64 `toml:"ship_speed"     default:"2"   range:"0.1 10"  unit:"units/s"    doc:"Speed of the Asimov under way"`
	ShipTravel    float64 `toml:"ship_travel"    default:"17"  range:"0 100"   unit:"units"      doc:"How far from the centre the Asimov sails"`
}

// SurvivalRules shape the anchor, the lives and the gathering ice.
type SurvivalRules struct {
	RoundSeconds        float64 `toml:"duration"        default:"300" range:"1 3600"   unit:"s"      doc:"Longest round of survival"`
	Lives               int     `toml:"lives"           default:"3"   range:"1 9"      unit:"lives"  doc:"Boats that a player starts with"`
	MaxLives            int     `toml:"max_lives"       default:"5"   range:"1 9"      unit:"lives"  doc:"No life is won beyond this many"`
	PointsPerLife       int     `toml:"points_per_life" default:"500" range:"1 100000" unit:"points" doc:"Each time the score grows by this, a life is won"`
	AnchorDragPerSecond float64 `toml:"anchor_drag"     default:"8"   range:"0.1 60"   unit:"1/s"    doc:"How hard the anchor stops a boat"`
	IceGapSeconds       float64 `toml:"ice_gap"         default:"25"  range:"2 3600"   unit:"s"      doc:"From one pair of icebergs to the next"`
	IcePairs            int     `toml:"ice_pairs"       default:"5"   range:"0 20"     unit:"pairs"  doc:"Pairs of icebergs that gather"`
	IceGainPerMinute    float64 `toml:"ice_gain"        default:"1.5" range:"0 10"     unit:"units/s" doc:"Speed that icebergs gain each minute"`
}

// CrewRules say what boats that row together must achieve.
type CrewRules struct {
	RoundSeconds   float64 `toml:"duration"   default:"90"  range:"1 3600"   unit:"s"      doc:"Length of a crew's round"`
	QuotaPerMinute int     `toml:"quota_rate" default:"600" range:"1 100000" unit:"points" doc:"Quota for a minute, times one more than the boats"`
}
