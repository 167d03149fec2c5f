module Countercheck
  # Listens to the reporter that feeds all others, so that plugins can replace those as they like.
  class MinitestListener
    # Minitest runs as the process exits, so the report is opened as soon as that is arranged.
    def self.claim
      observation = Observation.claim("minitest")
      @waiting = new(observation) if observation
    end

    # Only the first run gets the listener. Any later one belongs to a test.
    def self.take
      claim
      listener = @waiting
      @waiting = nil
      listener
    end
    @waiting = nil

    attr_reader :observation
    attr_accessor :unfinished, :has_bailed

    def initialize(observation)
      @observation = observation
      @unfinished = 0
      @has_bailed = false
    end

    def attach(reporter, runnables)
      listener = self
      reporter.singleton_class.prepend(Module.new do
        define_method(:prerecord) do |*args|
          listener.unfinished += 1
          super(*args)
        end
        define_method(:record) do |result|
          Countercheck.quietly { listener.record(result) }
          begin
            super(result)
          rescue Interrupt
            # This is how plugins stop at the first failure.
            listener.has_bailed = true
            raise
          end
        end
      end)
      narrow(runnables) if @observation.narrows?
    end

    def record(result)
      @unfinished -= 1
      # Before Minitest 5.11, a result is the test itself.
      owner, location =
        if result.respond_to?(:klass) then [result.klass, result.source_location]
        else [result.class.name, result.method(result.name).source_location]
        end
      outcome = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
      error = result.failure if outcome == "failed"
      @observation.test(*place(owner, result.name, location), outcome, error)
    end

    def selects?(owner, name)
      @observation.selects?(*place(owner.name, name, owner.instance_method(name).source_location))
    end

    # Minitest takes an Interrupt in a test for a normal end, which leaves the report cut off.
    def finish
      (@has_bailed || @unfinished <= 0) && @observation.finish(@has_bailed)
    end

    private

    # The spec style numbers its tests, and the numbers shift when one is added.
    def place(owner, name, location)
      [location&.first, [owner, name.to_s.sub(/\Atest_\d{4}_/, "")]]
    end

    def narrow(runnables)
      listener = self
      only_selected = Module.new do
        define_method(:runnable_methods) do
          super().select { |name| Countercheck.quietly { !listener.selects?(self, name) } != true }
        end
      end
      runnables.each { |runnable| runnable.singleton_class.prepend(only_selected) }
    end
  end

  module MinitestRun
    def autorun
      # Rake may load Minitest, and then leave the tests to another process.
      listener = MinitestListener.claim unless File.basename($0.to_s) == "rake"
      if listener
        at_exit do
          if $!.is_a?(StandardError) || $!.is_a?(ScriptError)
            listener.observation.error(nil, $!)
            listener.observation.finish(true)
          end
        end
      end
      super
    end

    def run(*)
      listener = @countercheck = MinitestListener.take
      has_passed = super
      listener&.finish || has_passed
    end

    def init_plugins(options)
      listener = @countercheck
      options.delete(:fail_fast) if listener&.observation&.ignores_bail?
      super.tap { Countercheck.quietly { listener&.attach(reporter, self::Runnable.runnables) } }
    end
  end
end
