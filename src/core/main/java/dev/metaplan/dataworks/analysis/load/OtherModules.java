package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.analysis.module.ModuleFiles;
import dev.metaplan.dataworks.analysis.module.ModuleSource;
import dev.metaplan.dataworks.analysis.module.Neighbours;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loads the modules that a project does not depend on: its consumers, and the rest of its build. */
public record OtherModules(Workspace workspace, SourceDirectory sources) {
    /** Each with its dependencies. The project stands in for the version of it that they were built with. */
    public List<Upstream.Loaded> consumers(List<Node> coordinates, Project project) {
        return coordinates.stream().map(named -> consumer(named, project)).toList();
    }

    private Upstream.Loaded consumer(Node coordinates, Project project) {
        Neighbours.Resolved found = workspace.neighbours().find(coordinates.text());
        ModuleSource.InBuild self = workspace.neighbours().self(sources);
        if (found.dependencies().stream().noneMatch(module -> module.id().equals(self.id()))) {
            throw new Failure(coordinates.at() + " The consumer "
                    + found.module().id() + ":" + found.module().version() + " does not depend on " + self.id()
                    + ", so no change here can be checked against it.");
        }
        return load(found, Optional.of(project), true);
    }

    private Upstream.Loaded load(Neighbours.Resolved found, Optional<Project> own, boolean thorough) {
        Map<String, ModuleFiles> all = new LinkedHashMap<>();
        List<String> masks = own.stream()
                .flatMap(project -> project.settings().conventions().flows().stream())
                .flatMap(rule -> rule.masks().stream())
                .toList();
        own.ifPresent(project -> {
            List<ModuleFiles> ours = project.upstream().modules().stream()
                    .map(Upstream.Loaded::files)
                    .toList();
            ModuleSource.InBuild self = workspace.neighbours().self(sources);
            all.put(
                    self.id(),
                    ModuleFiles.of(
                            new ModuleSource.InBuild(
                                    self.id(),
                                    self.version(),
                                    sources,
                                    ours.stream().map(ModuleFiles::id).toList()),
                            project.files()));
            ours.forEach(module -> all.put(module.id(), module));
        });
        found.dependencies()
                .forEach(module ->
                        all.computeIfAbsent(module.id(), any -> workspace.read(module, SourceDirectory::read)));
        ModuleFiles files = workspace.read(found.module(), SourceDirectory::read);
        return new Upstream.Loaded(
                files, workspace.load(Pipeline.of(files, List.copyOf(all.values()), thorough, masks)));
    }

    /** Every module of the build. Each notes the masks of all, as any policy may follow its tasks. */
    public List<Upstream.Loaded> build() {
        List<Neighbours.Resolved> modules = workspace.neighbours().build();
        List<ModuleFiles> files = modules.stream()
                .map(found -> workspace.read(found.module(), SourceDirectory::read))
                .toList();
        List<Pipeline> pipelines = IntStream.range(0, modules.size())
                .mapToObj(i -> Pipeline.of(
                        files.get(i),
                        modules.get(i).dependencies().stream()
                                .map(module -> workspace.read(module, SourceDirectory::read))
                                .toList(),
                        true,
                        List.of()))
                .toList();
        List<String> masks = pipelines.stream()
                .flatMap(pipeline -> pipeline.allMasks().stream())
                .distinct()
                .sorted()
                .toList();
        return IntStream.range(0, modules.size())
                .mapToObj(i -> new Upstream.Loaded(
                        files.get(i),
                        workspace.load(
                                Pipeline.of(files.get(i), pipelines.get(i).dependencies(), true, masks))))
                .toList();
    }

    public boolean mayHaveHeirs(Settings settings) {
        return !settings.consumers().isEmpty() || workspace.neighbours().build().size() > 1;
    }

    /** Of some addresses that the project no longer declares, the resources that another module now deploys to the same place. */
    public List<Resource> heirs(Project project, Environment environment, Collection<Address> gone) {
        if (gone.isEmpty()) {
            return List.of();
        }
        String self = workspace.neighbours().self(sources).id();
        Stream<Upstream.Loaded> others = Stream.concat(
                workspace.neighbours().build().stream()
                        .filter(found -> !found.module().id().equals(self))
                        .map(found -> load(found, Optional.of(project), false)),
                consumers(project.settings().consumers(), project).stream());
        return others.flatMap(other -> other
                        .project()
                        .settings()
                        .find(environment.name())
                        .filter(theirs -> theirs.region().equals(environment.region()))
                        .stream()
                        .flatMap(theirs -> other.project().estateFor(theirs.name()).stream()
                                .flatMap(estate -> gone.stream().flatMap(address -> estate.find(address).stream()))
                                .filter(resource -> !resource.external()
                                        && (!Kinds.has(resource.address(), Capability.IN_WORKSPACE)
                                                || theirs.projectId().equals(environment.projectId())))))
                .map(Resource::asExternal)
                .toList();
    }

    /** An estate with what some modules have beside it. The files of this project are in it under their own paths already. */
    public Estate joined(Estate estate, String environment, List<Upstream.Loaded> modules) {
        if (modules.isEmpty()) {
            return estate;
        }
        String self = estate.all().isEmpty()
                ? ""
                : workspace.neighbours().self(sources).id();
        Map<Address, Resource> added = new LinkedHashMap<>();
        modules.stream()
                .flatMap(module -> module.project().estateFor(environment).stream())
                .flatMap(theirs -> theirs.all().stream())
                .filter(resource -> !resource.module().equals(self)
                        && estate.find(resource.address()).isEmpty())
                .forEach(resource -> added.putIfAbsent(resource.address(), resource.asExternal()));
        return added.isEmpty() ? estate : estate.plus(added.values(), List.of());
    }
}
