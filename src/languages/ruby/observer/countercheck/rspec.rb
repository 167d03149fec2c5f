module Countercheck
  # Listens to RSpec's reporter, so that the choice of formatters is untouched.
  class RSpecListener
    EVENTS = %i[example_started example_passed example_failed example_pending].freeze

    class << self
      attr_accessor :current
    end

    def initialize(observation)
      @observation = observation
      @places = {}.compare_by_identity
      @left = 0
      @is_in_example = @has_failure = false
    end

    def attach(configuration, world)
      configuration.reporter.register_listener(self, *EVENTS)
      configuration.force(fail_fast: false) if @observation.ignores_bail?
      @is_dry_run = configuration.dry_run?
      @fails_fast = configuration.fail_fast
      world.example_groups.flat_map(&:descendants).each do |group|
        name_examples(group)
        examples = group.filtered_examples
        examples.select! { |each| @observation.selects?(*@places[each]) } if @observation.narrows?
        @left += examples.size
      end
    end

    def example_started(_)
      @is_in_example = true
    end

    def example_passed(notification)
      record(notification.example, @is_dry_run ? "skipped" : "passed")
    end

    def example_pending(notification)
      record(notification.example, "skipped")
    end

    def example_failed(notification)
      @has_failure = true
      record(notification.example, "failed", notification.exception)
    end

    # One that comes during an example is from an RSpec that the example runs.
    def error_outside_examples(error, context)
      @observation.error(context[/while loading (.+)\.$/, 1], error) unless @is_in_example
    end

    # RSpec also quits quietly when it is told to, which leaves the report cut off.
    def finish(has_run)
      return @observation.finish(true) if !has_run || (@left > 0 && @has_failure && @fails_fast)

      @left <= 0 && @observation.finish(false)
    end

    private

    # An example with no title is later given one from its matcher or its line, so it is numbered here.
    def name_examples(group)
      groups = group.parent_groups.reverse
      untitled = 0
      group.examples.each do |example|
        title = example.metadata[:description].to_s
        title = "example #{untitled += 1}" if title.empty?
        @places[example] = [groups.first.metadata[:file_path], [*groups.map(&:description), title]]
      end
    end

    def record(example, outcome, error = nil)
      @is_in_example = false
      @left -= 1
      Countercheck.quietly do
        name_examples(example.example_group) unless @places.key?(example)
        @observation.test(*@places.fetch(example), outcome, error)
      end
    end
  end

  module RSpecRunner
    def run(*)
      @countercheck = nil
      observation = Observation.claim("rspec") or return super
      @countercheck = RSpecListener.current = RSpecListener.new(observation)
      @countercheck_has_run = false
      status = super
      @countercheck.finish(@countercheck_has_run) ? 0 : status
    end

    # By now the files are loaded, and the project has had its say on the reporter.
    def run_specs(*)
      if instance_variable_defined?(:@countercheck) && @countercheck
        @countercheck_has_run = true
        Countercheck.quietly { @countercheck.attach(@configuration, @world) }
      end
      super
    end
  end

  module RSpecReporter
    def notify_non_example_exception(error, context)
      Countercheck.quietly { RSpecListener.current&.error_outside_examples(error, context) }
      super
    end
  end
end
